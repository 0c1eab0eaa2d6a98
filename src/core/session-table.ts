import type { Origin } from './events.ts';
import { chooseLabel, type Place } from './labels.ts';
import { LiveSession } from './live-session.ts';
import { baseName } from './text.ts';

/** The live sessions, in the order they appeared, each with a label of its own. */
export class SessionTable {
  readonly #sessions = new Map<string, LiveSession>();
  /** Sessions labelled only from their folder's name, until git has been asked. */
  readonly #unplaced = new WeakSet<LiveSession>();

  get size(): number {
    return this.#sessions.size;
  }

  all(): LiveSession[] {
    return [...this.#sessions.values()];
  }

  get(id: string): LiveSession | undefined {
    return this.#sessions.get(id);
  }

  delete(id: string): void {
    this.#sessions.delete(id);
  }

  /** The session that an event came from. One that began before Cay did appears here. */
  admit(origin: Origin): LiveSession {
    let session = this.#sessions.get(origin.sessionId);
    if (!session) {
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
