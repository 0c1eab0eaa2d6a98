import type { Clock, Undo } from '../clock.ts';
import type { Change } from '../contract.ts';
import type { Session } from '../model.ts';

export type Listener = (changes: readonly Change[]) => void;

/** A busy session changes many times a second, which no one can read. */
const COALESCE_MS = 100;

/** Sends changes to listeners. Session changes are gathered for a moment; all others leave at once, after them. */
export class Feed {
  readonly #listeners = new Set<Listener>();
  readonly #changedSessions = new Set<string>();
  readonly #clock: Clock;
  readonly #view: (sessionId: string) => Session | undefined;
  #stopTimer: Undo | undefined;

  constructor(clock: Clock, view: (sessionId: string) => Session | undefined) {
    this.#clock = clock;
    this.#view = view;
  }

  subscribe(listener: Listener): Undo {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  sessionChanged(id: string): void {
    this.#changedSessions.add(id);
    this.#stopTimer ??= this.#clock.after(COALESCE_MS, () => this.send());
  }

  send(...urgent: Change[]): void {
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    const changes = [...this.#changedSessions].map((id): Change => {
      const session = this.#view(id);
      return session ? { type: 'session', session } : { type: 'sessionEnded', id };
    });
    this.#changedSessions.clear();
    changes.push(...urgent);
    if (changes.length > 0) for (const listener of this.#listeners) listener(changes);
  }
}
