/** The messages between the hub and every client: a snapshot, then changes, and a reply to each command. */
import type { Command } from './commands.ts';
import type { Connection, Notice, Request, Session, Settlement, Usage } from './model.ts';
import type { Picks } from './picks.ts';
import { defaultPreferences, type HotkeyAction, type Preferences } from './preferences.ts';

export const CONTRACT_VERSION = 1;

/** Where clients open their WebSocket, and where the browser page trades its ticket for a key. */
export const CLIENT_PATH = '/client';
export const KEY_PATH = '/key';
export const TICKET_HEADER = 'x-cay-ticket';
export const SUBPROTOCOL = 'cay';
/** A program that is not the command line names itself in this header: "deck". */
export const SURFACE_HEADER = 'x-cay-surface';

/** What only the desktop app knows. */
export interface DesktopFacts {
  readonly displays: readonly { readonly id: string; readonly label: string }[];
  /** Why a hotkey does not work. */
  readonly hotkeyProblems: Partial<Record<HotkeyAction, string>>;
}

/** The state that belongs to no session. */
export interface Shared {
  readonly connections: readonly Connection[];
  readonly usage: Usage;
  readonly preferences: Preferences;
  readonly isLocked: boolean;
  readonly desktop?: DesktopFacts;
}

export interface State extends Shared {
  readonly sessions: readonly Session[];
  /** Oldest first. */
  readonly requests: readonly Request[];
  readonly currentId: string | null;
}

export type Change =
  | { readonly type: 'session'; readonly session: Session }
  | { readonly type: 'sessionEnded'; readonly id: string }
  | { readonly type: 'request'; readonly request: Request }
  | ({ readonly type: 'settled' } & Settlement)
  | { readonly type: 'current'; readonly id: string | null }
  | { readonly type: 'unhushed'; readonly id: string }
  | { readonly type: 'picked'; readonly id: string; readonly picks: Picks }
  | { readonly type: 'shared'; readonly shared: Partial<Shared> }
  /** Someone asked to see the island. */
  | { readonly type: 'show' }
  | { readonly type: 'notice'; readonly notice: Notice };

export type HubMessage =
  | { readonly type: 'snapshot'; readonly version: number; readonly state: State }
  | { readonly type: 'changes'; readonly changes: readonly Change[] }
  | { readonly type: 'result'; readonly call: number; readonly value?: unknown }
  | { readonly type: 'error'; readonly call: number; readonly message: string };

export interface ClientMessage {
  readonly call: number;
  readonly command: Command;
}

/** A button that answers does nothing until this long after what it shows has changed. */
export const ARMING_MS = 400;
/** How long a press-and-hold takes. */
export const HOLD_MS = 800;

export const NOTHING_SHARED: Shared = {
  connections: [],
  usage: {},
  preferences: defaultPreferences(false),
  isLocked: false,
};

export const EMPTY_STATE: State = { ...NOTHING_SHARED, sessions: [], requests: [], currentId: null };

function upsert<Item extends { readonly id: string }>(items: readonly Item[], item: Item): readonly Item[] {
  return items.some(({ id }) => id === item.id)
    ? items.map((old) => (old.id === item.id ? item : old))
    : [...items, item];
}

function amend(state: State, id: string, fields: Partial<Request>): State {
  return {
    ...state,
    requests: state.requests.map((request) => (request.id === id ? { ...request, ...fields } : request)),
  };
}

export function applyChange(state: State, change: Change): State {
  switch (change.type) {
    case 'session':
      return { ...state, sessions: upsert(state.sessions, change.session) };
    case 'sessionEnded':
      return { ...state, sessions: state.sessions.filter(({ id }) => id !== change.id) };
    case 'request':
      return { ...state, requests: upsert(state.requests, change.request) };
    case 'settled':
      return { ...state, requests: state.requests.filter(({ id }) => id !== change.id) };
    case 'current':
      return { ...state, currentId: change.id };
    case 'picked':
      return amend(state, change.id, { picks: change.picks });
    case 'unhushed':
      return amend(state, change.id, { isHushed: false });
    case 'shared':
      return { ...state, ...change.shared };
    default:
      return state;
  }
}
