import { commandThatRan, isPlanApproved, tellOfEdit } from '../claude/follow-ups.ts';
import type { Payload } from '../claude/payload.ts';
import { isWakeByReply, showReplyInTerminal } from '../claude/replies.ts';
import type { Clock, Undo } from '../core/clock.ts';
import type { Answer } from '../core/commands.ts';
import { RecentMap } from '../core/recent-map.ts';
import { MAX_HELD, type Store } from '../core/store.ts';
import { oneLine } from '../core/text.ts';
import type { SessionTracker } from './sessions/tracker.ts';

/** Both are several times what Claude Code needs. */
const EDIT_CHECK_MS = 1000;
const DELIVERY_MS = 4000;

const UNDELIVERED =
  'Claude Code has not taken your reply, perhaps because of its limit on wakes. It may pass it on with your next message in the terminal.';

/** Sees an answer through: tells the model or the terminal what they would miss, and the person what did not work. */
export class FollowUps {
  /** By session. */
  readonly #edits = new RecentMap<string, Set<string>>(MAX_HELD);
  readonly #modes = new RecentMap<string, string>(MAX_HELD);
  readonly #replies = new RecentMap<string, { readonly text: string; readonly stopTimer: Undo }>(MAX_HELD);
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
    if (answer.type === 'reply') {
      const stopTimer = this.#clock.after(DELIVERY_MS, () => {
        this.#store.amend(sessionId, (session) => (session.undelivered = answer.text));
        this.#store.warn(sessionId, UNDELIVERED);
      });
      this.#replies.set(sessionId, { text: answer.text, stopTimer });
    }
  }

  /** The response body for an event that needs no decision; nearly always nothing. */
  responseTo(payload: Payload): string | undefined {
    const sessionId = payload.session_id;
    const ran = commandThatRan(payload);
    if (ran !== undefined && this.#edits.get(sessionId)?.delete(ran)) return tellOfEdit(payload, ran);

    const mode = isPlanApproved(payload) ? this.#modes.get(sessionId) : undefined;
    if (mode && this.#modes.delete(sessionId) && payload.permission_mode !== mode) {
      this.#store.warn(sessionId, `The plan is approved, but the session is not in the ${mode} mode that you chose.`);
    }

    const reply = isWakeByReply(payload) ? this.#replies.get(sessionId) : undefined;
    if (!reply) return undefined;
    reply.stopTimer();
    this.#replies.delete(sessionId);
    this.#store.report({ sessionId }, { type: 'prompted', prompt: oneLine(reply.text, 500) });
    return showReplyInTerminal(reply.text);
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
