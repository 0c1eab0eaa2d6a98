import type { Origin } from '../events.ts';
import { RecentMap } from '../recent-map.ts';
import { baseName } from '../text.ts';
import { chooseLabel, type Place } from './labels.ts';
import { LiveSession } from './live-session.ts';

/** Far above real use. Past it, a new session's events are ignored. */
export const MAX_SESSIONS = 2000;

/** The live sessions, in the order they appeared, each with a label of its own. */
export class SessionTable {
  readonly #sessions = new Map<string, LiveSession>();
  /** Sessions labelled only from their folder's name, until git has been asked. */
  readonly #unplaced = new WeakSet<LiveSession>();

  readonly #ended = new RecentMap<string, true>(MAX_SESSIONS);

  all(): LiveSession[] {
    return [...this.#sessions.values()];
  }

  get(id: string): LiveSession | undefined {
    return this.#sessions.get(id);
  }

  /** `isOver` is false when only Cay is letting go of it. Returns whether it was there. */
  end(id: string, isOver: boolean): boolean {
    if (isOver) this.#ended.set(id, true);
    return this.#sessions.delete(id);
  }

  /** The end of a turn is told in the background, so it can come after the next turn has begun or the session has gone. */
  hasMovedOn({ sessionId, turnId }: Origin): boolean {
    const session = this.#sessions.get(sessionId);
    if (!session) return this.#ended.has(sessionId);
    return turnId !== undefined && session.turnId !== undefined && session.turnId !== turnId;
  }

  /** The session that an event came from. One that began before Cay did appears here. */
  admit(origin: Origin): LiveSession | undefined {
    let session = this.#sessions.get(origin.sessionId);
    if (!session) {
      if (this.#sessions.size >= MAX_SESSIONS) return undefined;
      const place = { project: baseName(origin.cwd ?? '') || 'session' };
      session = new LiveSession(origin.sessionId, place, chooseLabel(place, this.all()));
      this.#sessions.set(session.id, session);
      this.#unplaced.add(session);
    }
    session.notice(origin);
    return session;
  }

  place(session: LiveSession, place: Place): void {
    const hasMoved = place.project !== session.place.project || place.worktree !== session.place.worktree;
    if (this.#unplaced.delete(session) || hasMoved) {
      const others = this.all().filter((other) => other !== session);
      session.label = chooseLabel(place, others);
    }
    session.place = place;
  }
}
