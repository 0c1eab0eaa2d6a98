/** What a key is: a pure function from what is going on to a face, and to what each gesture would send. */
import type { Command } from '../core/commands.ts';
import type { State } from '../core/contract.ts';
import type { Request } from '../core/model.ts';
import type { Face } from './image/face.ts';

/** What only the deck remembers. */
export interface Memory {
  /** How many times Usage has been pressed. */
  readonly usageTurns: number;
  /** The session whose key was last pressed. */
  readonly sessionId?: string;
  /** The choice that the dial is on, for as long as that question is on show. */
  readonly cursor?: { readonly place: string; readonly index: number };
}

export interface View {
  readonly state: State;
  /** The current request. */
  readonly request: Request | undefined;
  /** The key's number among those of its action on its deck, from 0, in reading order. */
  readonly slot: number;
  /** The id of the session in each place. */
  readonly seats: readonly (string | undefined)[];
  readonly memory: Memory;
  readonly now: number;
}

export interface Intent {
  /** For the log, so never the request's own text. */
  readonly name: string;
  readonly requestId?: string;
  /** Sent in order. The first that is refused stops the rest. */
  readonly commands: readonly Command[];
  readonly remember?: Partial<Memory>;
  /** Its result is the key's own next face, which a tick would cover. */
  readonly isBrowsing?: true;
}

export interface Behaviour {
  readonly face: Face;
  readonly press?: Intent;
  readonly hold?: Intent;
  readonly touch?: Intent;
  readonly turn?: (ticks: number) => Intent | undefined;
}

export type Key = (view: View) => Behaviour;

/** Whether it answers a request, or a part of one, or stops a session. Only an armed key may. */
export const decides = (intent: Intent | undefined): boolean =>
  intent?.commands.some(({ type }) => type === 'answer' || type === 'pick' || type === 'stop') ?? false;

export const unlit = (title: string, detail?: string): Behaviour => ({
  face: { layout: 'label', tone: 'unlit', title, detail },
});
