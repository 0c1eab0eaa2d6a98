import pTimeout from 'p-timeout';
import type { Clock } from '../../core/clock.ts';
import type { Origin } from '../../core/events.ts';
import { RecentMap } from '../../core/recent-map.ts';
import { MAX_SESSIONS } from '../../core/store/session-table.ts';
import type { Store } from '../../core/store/store.ts';
import type { Environment } from '../machine/environment.ts';
import type { Terminal } from '../terminals/terminal.ts';
import type { SessionTracker } from './tracker.ts';

interface Search {
  readonly at: number;
  readonly result: Promise<Terminal | undefined>;
  found?: Terminal;
}

/** A search starts a few processes, so one that found nothing is not repeated at every event. */
const SEARCH_AGAIN_MS = 30_000;
/** Past this there is doubt, and in doubt the island shows. */
const LOOK_MS = 250;
const HUSH_MS = 5000;

/** Each session's terminal: going there, and keeping quiet while the person is already there. Nothing here polls. */
export class SessionTerminals {
  readonly #searches = new RecentMap<string, Search>(MAX_SESSIONS);
  readonly #environment: Environment;
  readonly #store: Store;
  readonly #tracker: SessionTracker;
  readonly #clock: Clock;

  constructor(environment: Environment, store: Store, tracker: SessionTracker, clock: Clock) {
    this.#environment = environment;
    this.#store = store;
    this.#tracker = tracker;
    this.#clock = clock;
    store.subscribe((changes) =>
      changes.forEach((change) => change.type === 'sessionEnded' && this.#searches.delete(change.id)),
    );
  }

  has(sessionId: string): boolean {
    return this.#searches.get(sessionId)?.found !== undefined;
  }

  of(sessionId: string): Promise<Terminal | undefined> {
    return this.#searches.get(sessionId)?.result ?? Promise.resolve(undefined);
  }

  async saw({ sessionId, cwd, host }: Origin, forwarded: string | undefined): Promise<void> {
    const isDue = (known = this.#searches.get(sessionId)): boolean =>
      !known || (!known.found && this.#clock.now() - known.at > SEARCH_AGAIN_MS);
    if (host === 'headless' || !isDue()) return;
    const pid = await this.#tracker.pidOf(sessionId);
    if (!pid || !isDue()) return;

    const clues = { pid, cwd, variables: Object.fromEntries(new URLSearchParams(forwarded)) };
    const result = import('../terminals/terminal.ts')
      .then(({ findTerminal }) => findTerminal(clues, this.#environment))
      .catch(() => undefined); // an update may have replaced that file
    const search: Search = { at: this.#clock.now(), result };
    this.#searches.set(sessionId, search);
    search.found = await result;
    this.#store.amend(sessionId, (session) => (session.terminal = search.found?.name));
  }

  async focus(sessionId: string): Promise<void> {
    const terminal = await this.of(sessionId);
    if (!terminal) throw new Error("Cay cannot reach that session's terminal.");
    await terminal.jump();
    this.#store.amend(sessionId, (session) => session.markSeen());
    // A subagent's dialog appears there only once Cay lets go.
    for (const { id, subagent, sessionId: owner } of this.#store.snapshot().requests) {
      if (owner === sessionId && subagent) this.#store.release(id, 'released');
    }
  }

  /** For a request that was held hushed: ends the hush at once, or after a while if its dialog is in front of the person. */
  async hushWhileInFront(id: string): Promise<void> {
    const { sessionId, subagent } = this.#store.request(id);
    const terminal = this.#searches.get(sessionId)?.found;
    const isInFront = terminal && (await pTimeout(terminal.isInFront(), { milliseconds: LOOK_MS, message: false }));
    if (isInFront && subagent) return this.#store.release(id, 'released');
    const showsDialog = isInFront && (await this.#tracker.status(sessionId))?.status === 'waiting';
    if (showsDialog) this.#clock.after(HUSH_MS, () => this.#store.unhush(id));
    else this.#store.unhush(id);
  }
}
