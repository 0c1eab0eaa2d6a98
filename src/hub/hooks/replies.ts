import { setTimeout as sleep } from 'node:timers/promises';
import type { Payload } from '../../claude/payload.ts';
import { isTypedReply, isWakeByReply, showReplyInTerminal } from '../../claude/replies.ts';
import type { Clock } from '../../core/clock.ts';
import { type Origin } from '../../core/events.ts';
import type { ReplyRoute } from '../../core/model.ts';
import { RecentMap } from '../../core/recent-map.ts';
import { MAX_HELD, type Store } from '../../core/store/store.ts';
import { oneLine } from '../../core/text.ts';
import type { SessionTerminals } from '../sessions/session-terminals.ts';
import type { SessionTracker } from '../sessions/tracker.ts';
import type { Terminal } from '../terminals/terminal.ts';
import { canType, typeReply } from '../terminals/typing.ts';

/** Several times what Claude Code needs. */
const DELIVERY_MS = 4000;
/** The waiter arrives a moment before the session reads as idle. */
const SETTLING_TRIES = 10;

const NOT_TAKEN =
  'Claude Code has not taken your reply, perhaps because of its limit on wakes. It may pass it on with your next message in the terminal.';
const LEFT_IN_BOX = 'Your reply was not sent. Its text is waiting in the terminal.';

export interface ReplyParts {
  readonly store: Store;
  readonly tracker: SessionTracker;
  readonly terminals: SessionTerminals;
  readonly clock: Clock;
}

/** Gets a reply to its session by exactly one route, typed or as a hook's note, and says so when it did not arrive. */
export class Replies {
  /** Both by session. */
  readonly #unconfirmed = new RecentMap<string, { readonly text: string }>(MAX_HELD);
  readonly #hasBackgroundWork = new RecentMap<string, boolean>(MAX_HELD);
  readonly #parts: ReplyParts;

  constructor(parts: ReplyParts) {
    this.#parts = parts;
  }

  offered(sessionId: string, hasBackgroundWork: boolean): void {
    this.#hasBackgroundWork.set(sessionId, hasBackgroundWork);
  }

  /** The way that a reply would go just now. */
  async route(sessionId: string): Promise<ReplyRoute> {
    const terminal = await this.#typeableTerminal(sessionId);
    return terminal && (await canType(terminal, () => this.#isSafe(sessionId))) ? 'typed' : 'note';
  }

  /** `endWaiter` is called once: with true to send the text through the hook, and with false to let it go quietly. */
  async deliver(sessionId: string, text: string, endWaiter: (byHook: boolean) => void): Promise<void> {
    const { store, clock } = this.#parts;
    const reply = { text };
    this.#unconfirmed.set(sessionId, reply);
    const terminal = await this.#typeableTerminal(sessionId);
    const typed = terminal ? await typeReply(terminal, text, () => this.#isSafe(sessionId)) : 'not-typed';
    endWaiter(typed === 'not-typed');
    clock.after(typed === 'left-in-box' ? 0 : DELIVERY_MS, () => {
      if (this.#unconfirmed.get(sessionId) !== reply) return;
      store.amend(sessionId, (session) => (session.undelivered = text));
      store.warn(sessionId, typed === 'not-typed' ? NOT_TAKEN : LEFT_IN_BOX);
    });
  }

  /** Confirms a delivery by the prompt that follows it. A note is also shown in the terminal. */
  responseTo(payload: Payload, { sessionId }: Origin): string | undefined {
    const text = this.#unconfirmed.get(sessionId)?.text;
    if (text === undefined) return undefined;
    const isNote = isWakeByReply(payload);
    if (isNote || isTypedReply(payload, text)) this.#unconfirmed.delete(sessionId);
    if (!isNote) return undefined;
    this.#parts.store.report({ sessionId }, { type: 'prompted', prompt: oneLine(text, 500) });
    return showReplyInTerminal(text);
  }

  async #typeableTerminal(sessionId: string): Promise<Terminal | undefined> {
    const { store, terminals } = this.#parts;
    if (!store.shared.preferences.typeReplies || this.#hasBackgroundWork.get(sessionId) !== false) return undefined;
    const terminal = await terminals.of(sessionId);
    if (!terminal?.keyboard) return undefined;
    for (let tries = 0; tries < SETTLING_TRIES && !(await this.#isSafe(sessionId)); tries++) await sleep(50);
    return terminal;
  }

  /** Idle by its own word and by its events, with nothing that could open a dialog: there, Enter would mean Yes. */
  async #isSafe(sessionId: string): Promise<boolean> {
    const status = (await this.#parts.tracker.status(sessionId))?.status;
    const session = this.#parts.store.session(sessionId);
    return status === 'idle' && session?.state === 'done' && this.#hasBackgroundWork.get(sessionId) === false;
  }
}
