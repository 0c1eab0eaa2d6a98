import { commandThatRan, isPlanApproved, tellOfEdit } from '../../claude/follow-ups.ts';
import type { Payload } from '../../claude/payload.ts';
import type { Clock } from '../../core/clock.ts';
import type { Answer } from '../../core/commands.ts';
import { type Origin } from '../../core/events.ts';
import { RecentMap } from '../../core/recent-map.ts';
import { MAX_HELD, type Store } from '../../core/store/store.ts';
import type { SessionTracker } from '../sessions/tracker.ts';

/** Several times what Claude Code needs. */
const EDIT_CHECK_MS = 1000;

/** Sees an answer through: tells the model what it would miss, and the person what did not work. */
export class FollowUps {
  /** By session. */
  readonly #edits = new RecentMap<string, Set<string>>(MAX_HELD);
  readonly #modes = new RecentMap<string, string>(MAX_HELD);
  readonly #store: Store;
  readonly #tracker: SessionTracker;
  readonly #clock: Clock;

  constructor(store: Store, tracker: SessionTracker, clock: Clock) {
    this.#store = store;
    this.#tracker = tracker;
    this.#clock = clock;
  }

  answered(sessionId: string, answer: Answer): void {
    if (answer.type === 'approve') this.#modes.set(sessionId, answer.mode);
    if (answer.type === 'edit') {
      this.#edits.set(sessionId, (this.#edits.get(sessionId) ?? new Set<string>()).add(answer.command));
      this.#clock.after(EDIT_CHECK_MS, () => void this.#checkEdit(sessionId, answer.command));
    }
  }

  /** The response body for an event that needs no decision; nearly always nothing. */
  responseTo(payload: Payload, { sessionId, mode: actualMode }: Origin): string | undefined {
    const ran = commandThatRan(payload);
    if (ran !== undefined && this.#edits.get(sessionId)?.delete(ran)) return tellOfEdit(payload, ran);

    const mode = isPlanApproved(payload) ? this.#modes.get(sessionId) : undefined;
    if (mode && this.#modes.delete(sessionId) && actualMode !== mode) {
      this.#store.warn(sessionId, `The plan is approved, but the session is not in the ${mode} mode that you chose.`);
    }
    return undefined;
  }

  async #checkEdit(sessionId: string, command: string): Promise<void> {
    const status = (await this.#tracker.status(sessionId))?.status;
    if (status !== 'waiting' || !this.#edits.get(sessionId)?.has(command) || this.#store.isHolding(sessionId)) return;
    this.#store.report({ sessionId }, { type: 'dialogOpened', step: 'Waiting in the terminal' });
    this.#store.warn(
      sessionId,
      'A rule asks about the edited command, so it has not run. The terminal is still waiting for you.',
    );
  }
}
