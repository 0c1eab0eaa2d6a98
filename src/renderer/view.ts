/** What this page shows, apart from what the hub says. It is plain data, so that one window can hand it to another. */
import { create } from 'zustand';
import type { Size } from '../core/bridge.ts';
import type { Command } from '../core/commands.ts';
import type { Notice, Request } from '../core/model.ts';
import type { Scope } from '../core/offers.ts';
import { errorMessage } from '../core/text.ts';
import { role } from './desktop.ts';
import { client } from './hub.ts';

export type Panel = 'pill' | 'card' | 'sessions' | 'setup' | 'settings';

/** What a person has begun on a card. */
export interface Draft {
  readonly form?: 'deny' | 'edit';
  readonly scope?: Scope;
  /** What is typed, by field. */
  readonly texts?: Readonly<Record<string, string>>;
}

export interface View {
  readonly panel: Panel;
  readonly drafts: Readonly<Record<string, Draft>>;
  readonly openSessionId?: string;
  readonly notice?: Notice;
  /** The session that has just finished, for a moment. */
  readonly flashId?: string;
  /** Why the island has the keyboard: for one field, or for all of it, by hotkey. */
  readonly keyboard?: { readonly field?: string; readonly requestId?: string | null };
  readonly isPointerOn?: boolean;
  /** A request came while the pointer was on the sessions. */
  readonly isCardOwed?: boolean;
  /** The other window has the island. */
  readonly isAway: boolean;
  readonly notch?: Size;
}

export const useView = create<View>(() => ({ panel: 'pill', drafts: {}, isAway: role === 'typing' }));

export const open = (panel: Panel): void => useView.setState({ panel, isCardOwed: false });

/** The card when something waits, and otherwise the sessions. */
export const expand = (): void => open(client.state.currentId ? 'card' : 'sessions');

export const warn = (error: unknown): void =>
  useView.setState({ notice: { tone: 'warning', text: errorMessage(error) } });

/** Sends a command, and shows why if the hub refuses it. */
export const send = (command: Command): void => void client.call(command).catch(warn);

/** A reply's draft belongs to its session, so that it outlives the turn that it was begun on. */
export const draftKey = ({ id, kind, sessionId }: Request): string => (kind === 'reply' ? sessionId : id);

export const hasText = (draft: Draft | undefined): boolean => Object.values(draft?.texts ?? {}).some(Boolean);

export function changeDraft(key: string, change: Draft): void {
  useView.setState(({ drafts }) => ({
    drafts: { ...drafts, [key]: { ...drafts[key], ...change, texts: { ...drafts[key]?.texts, ...change.texts } } },
  }));
}

export function dropDraft(key: string): void {
  const { [key]: _, ...drafts } = useView.getState().drafts;
  useView.setState({ drafts });
}
