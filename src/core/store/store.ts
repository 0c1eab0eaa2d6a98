import type { SessionDetail } from '../activity.ts';
import { isBlocking } from '../attention.ts';
import type { Block } from '../body.ts';
import type { Clock, Undo } from '../clock.ts';
import type { Answer } from '../commands.ts';
import { type Change, NOTHING_SHARED, type Shared, type State } from '../contract.ts';
import type { Ask, EndedCall, Origin, Report } from '../events.ts';
import type { Notice, Request, Session, Settlement, Surface } from '../model.ts';
import { offerOf } from '../offers.ts';
import { noPicks, pick } from '../picks.ts';
import type { Risk } from '../risk/risk.ts';
import { CurrentRequest } from './current-request.ts';
import { Feed, type Listener } from './feed.ts';
import { holdTerms, UNTIL_ANSWERED } from './hold-policy.ts';
import type { Place } from './labels.ts';
import type { LiveSession } from './live-session.ts';
import { type Holder, RequestQueue } from './request-queue.ts';
import { SessionTable } from './session-table.ts';
import { risksOfEdit, settlementBy } from './settlement.ts';

/** Far above real use. Past it, a request gets no decision. */
export const MAX_HELD = 1000;

type Unanswered = 'released' | 'settled-elsewhere';

/** The one source of truth. Agents report and ask; surfaces subscribe and answer. Only `answer` ever decides. */
export class Store {
  readonly #sessions = new SessionTable();
  readonly #queue = new RequestQueue();
  readonly #current = new CurrentRequest(() => this.#queue.requests());
  readonly #surfaces = new Set<unknown>();
  readonly #clock: Clock;
  readonly #newId: () => string;
  readonly #feed: Feed;
  #shared = NOTHING_SHARED;

  constructor(clock: Clock, newId: () => string) {
    this.#clock = clock;
    this.#newId = newId;
    this.#feed = new Feed(clock, (id) => this.session(id));
  }

  subscribe(listener: Listener): Undo {
    return this.#feed.subscribe(listener);
  }

  snapshot(): State {
    const sessions = this.#sessions.all().map((session) => this.#view(session));
    return { ...this.#shared, sessions, requests: this.#queue.requests(), currentId: this.#current.id };
  }

  get shared(): Shared {
    return this.#shared;
  }

  session(id: string): Session | undefined {
    const session = this.#sessions.get(id);
    return session && this.#view(session);
  }

  /** Cheaper than `session`, for what is asked at every event. */
  peek(sessionId: string): Pick<Session, 'host' | 'isStopping'> | undefined {
    return this.#sessions.get(sessionId);
  }

  detail(sessionId: string): SessionDetail {
    return this.#sessions.get(sessionId)?.activity.detail ?? { steps: [] };
  }

  /** These throw, saying what became of the request, unless it is still held. */
  request(id: string): Request {
    return this.#queue.get(id).request;
  }

  find(prefix: string): Request {
    return this.#queue.find(prefix).request;
  }

  body(id: string): Promise<readonly Block[]> {
    return this.#queue.get(id).holder.body();
  }

  /** The tool call that a held request is about, when that is known. */
  callOf(id: string): string | undefined {
    return this.#queue.get(id).callId;
  }

  assess(id: string, editedCommand: string): readonly Risk[] {
    return risksOfEdit(this.#queue.get(id), editedCommand);
  }

  isHolding(sessionId: string): boolean {
    return this.#queue.blocking(sessionId).length > 0;
  }

  report(origin: Origin, report: Report): void {
    if (report.type === 'ended') return this.endSession(origin.sessionId, 'settled-elsewhere');
    const session = this.#sessions.admit(origin);
    if (!session) return;
    this.#feed.sessionChanged(session.id);
    // The dialog of a held request is announced seconds later, and says less than the request does.
    if (report.type === 'dialogOpened' && this.#queue.blocking(session.id).some(({ request }) => !request.subagent))
      return;
    session.apply(origin, report);
    if (report.type === 'callsEnded') for (const call of report.calls) this.#callEnded(origin, call, report.ran);
    if (!origin.subagent && (report.type === 'prompted' || report.type === 'callStarted'))
      this.#dropReplies(session.id);
  }

  /** Returns the request's id, or nothing when it was given straight back with no decision. */
  hold(origin: Origin, ask: Ask, holder: Holder): string | undefined {
    const id = this.#tryToHold(origin, ask, holder);
    if (!id) holder.respond(undefined);
    return id;
  }

  /** Throws when the request is gone or does not accept this answer. */
  answer(id: string, answer: Answer, by: Surface, acceptsRisks = false): void {
    const held = this.#queue.get(id);
    const { request, callId, ask } = held;
    const settlement = settlementBy(answer, held, by, acceptsRisks);
    if (this.#shared.isLocked && (by === 'deck' || by === 'island')) throw new Error('The screen is locked.');
    held.holder.record?.(answer);
    if (answer.type === 'deny') this.#sessions.get(request.sessionId)?.calls.deny(callId ?? ask.fingerprint);
    if (request.kind === 'reply') this.amend(request.sessionId, (session) => session.markSeen());
    this.#settle(settlement, answer.type === 'terminal' ? undefined : answer);
  }

  /** Lets go with no decision. Does nothing to a request that is already settled. */
  release(id: string, outcome: Unanswered): void {
    this.#settle({ id, outcome }, undefined);
  }

  endSession(id: string, outcome: Unanswered): void {
    for (const { request } of this.#queue.of(id)) this.release(request.id, outcome);
    if (!this.#sessions.end(id, outcome === 'settled-elsewhere')) return;
    this.#feed.sessionChanged(id);
    this.#feed.send(); // or a mirror would miss the end of a session that resumes at once
  }

  /** Releases every hold and forgets every session. */
  clear(): void {
    for (const { id } of this.#sessions.all()) this.endSession(id, 'released');
    this.#feed.send();
  }

  select(id: string): void {
    this.#current.select(this.request(id));
    this.#feed.send(this.#currentChange());
  }

  /** Says that a surface has a pointer or a draft on a request, or with null that it no longer has. */
  pin(surface: unknown, id: string | null): void {
    const before = this.#current.id;
    this.#current.pin(surface, id);
    if (this.#current.id !== before) this.#feed.send(this.#currentChange());
  }

  pick(id: string, question: number, option: number | undefined): void {
    const held = this.#queue.get(id);
    const questions = offerOf(held.request, 'choose')?.questions ?? [];
    const picks = pick(questions, held.request.picks ?? noPicks(questions), question, option);
    held.request = { ...held.request, picks };
    this.#feed.send({ type: 'picked', id, picks });
  }

  unhush(id: string): void {
    const held = this.#queue.peek(id);
    if (!held) return;
    held.request = { ...held.request, isHushed: false };
    this.#feed.send({ type: 'unhushed', id });
  }

  /** Records whether a person could answer on a surface just now. */
  setSurface(surface: unknown, canAnswer: boolean): void {
    if (canAnswer) this.#surfaces.add(surface);
    else this.#surfaces.delete(surface);
    this.#releaseUnanswerable();
  }

  share(shared: Partial<Shared>): void {
    this.#shared = { ...this.#shared, ...shared };
    this.#feed.send({ type: 'shared', shared });
    this.#releaseUnanswerable();
  }

  setPlace(sessionId: string, place: Place): void {
    this.amend(sessionId, (session) => this.#sessions.place(session, place));
  }

  /** Changes a session, if it is still there. */
  amend(sessionId: string, change: (session: LiveSession) => void): void {
    const session = this.#sessions.get(sessionId);
    if (!session) return;
    change(session);
    this.#feed.sessionChanged(sessionId);
  }

  /** Says that something went differently from an answer: at once, and on the session until its next prompt. */
  warn(sessionId: string, text: string): void {
    this.amend(sessionId, (session) => (session.warning = text));
    this.notify({ tone: 'warning', text, sessionId });
  }

  show(): void {
    this.#feed.send({ type: 'show' });
  }

  notify(notice: Notice): void {
    this.#feed.send({ type: 'notice', notice });
  }

  #tryToHold(origin: Origin, ask: Ask, holder: Holder): string | undefined {
    const { id: lastingId, fingerprint, step, ...shown } = ask;
    const isReply = ask.kind === 'reply';
    if (isReply && this.#sessions.hasMovedOn(origin)) return undefined;
    const session = this.#sessions.admit(origin);
    if (!session) return undefined;
    if (!origin.subagent) this.#dropReplies(session.id);
    if (!isReply) session.markBusy(origin);
    this.#feed.sessionChanged(session.id);

    const callId = session.calls.claim(fingerprint, origin.subagent?.id);
    const terms = ask.kind === 'deferred' ? UNTIL_ANSWERED : holdTerms(session.host, origin.subagent !== undefined);
    if (!terms) return undefined;
    if ((terms.needsSurface && (isReply || !this.#canBeAnswered)) || this.#queue.size >= MAX_HELD) {
      if (!isReply) session.apply(origin, { type: 'dialogOpened', step });
      return undefined;
    }

    const id = lastingId ?? this.#newId();
    const subagent = origin.subagent && (origin.subagent.type || 'subagent');
    const questions = offerOf(ask, 'choose')?.questions;
    const picks = questions && noPicks(questions);
    const request: Request = { id, sessionId: session.id, subagent, ...shown, picks, createdAt: this.#clock.now() };
    const stopTimer = terms.milliseconds
      ? this.#clock.after(terms.milliseconds, () => this.release(id, 'released'))
      : undefined;
    this.#queue.add({ request, origin, ask, holder, callId, needsSurface: terms.needsSurface, stopTimer });
    this.#current.added(request);
    this.#feed.send({ type: 'request', request }, this.#currentChange());
    return id;
  }

  #dropReplies(sessionId: string): void {
    for (const { request } of this.#queue.of(sessionId))
      if (!isBlocking(request)) this.release(request.id, 'settled-elsewhere');
  }

  get #canBeAnswered(): boolean {
    return this.#surfaces.size > 0 && !this.#shared.isLocked;
  }

  #releaseUnanswerable(): void {
    if (this.#canBeAnswered) return;
    for (const { request, needsSurface } of this.#queue.all()) if (needsSurface) this.release(request.id, 'released');
  }

  #view(session: LiveSession): Session {
    return session.view(this.#clock.now(), this.#queue.blocking(session.id)[0]?.ask.step);
  }

  #currentChange(): Change {
    return { type: 'current', id: this.#current.id };
  }

  #callEnded(origin: Origin, call: EndedCall, ran: boolean): void {
    const { sessionId } = origin;
    const held = this.#queue.about(call, origin);
    if (held) this.release(held.request.id, 'settled-elsewhere');
    if (this.#sessions.get(sessionId)?.calls.takeDenial(call) && ran) {
      this.warn(sessionId, 'The terminal had already allowed the call that you denied, so it ran.');
    }
  }

  #settle(settlement: Settlement, answer: Answer | undefined): void {
    const held = this.#queue.take(settlement);
    if (!held) return;
    const { request, origin, ask } = held;
    held.stopTimer?.();
    held.holder.respond(answer);
    this.#current.removed(request.id);
    const opensDialog =
      isBlocking(request) && (settlement.outcome === 'handed-over' || settlement.outcome === 'released');
    this.amend(
      request.sessionId,
      (session) => opensDialog && session.apply(origin, { type: 'dialogOpened', step: ask.step }),
    );
    this.#feed.send({ type: 'settled', ...settlement }, this.#currentChange());
  }
}
