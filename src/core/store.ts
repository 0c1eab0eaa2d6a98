import type { Block } from './body.ts';
import type { Clock, Undo } from './clock.ts';
import type { Answer } from './commands.ts';
import type { Change, State } from './contract.ts';
import type { Ask, EndedCall, Origin, Report } from './events.ts';
import { Feed, type Listener } from './feed.ts';
import { holdTerms } from './hold-policy.ts';
import type { Place } from './labels.ts';
import type { LiveSession } from './live-session.ts';
import type { Connection, Notice, Outcome, Request, Session, Settlement, Surface } from './model.ts';
import { type Held, type Holder, RequestQueue } from './request-queue.ts';
import { SessionTable } from './session-table.ts';

/** Far above real use. Past them, an event is ignored and a request gets no decision. */
export const MAX_SESSIONS = 2000;
export const MAX_HELD = 1000;

const OUTCOMES: Record<Answer['type'], Outcome> = { allow: 'allowed', deny: 'denied', terminal: 'handed-over' };

function decline(holder: Holder): undefined {
  holder.respond(undefined);
}

/** The one source of truth. Agents report and ask; surfaces subscribe and answer. Only `answer` ever decides. */
export class Store {
  readonly #sessions = new SessionTable();
  readonly #queue = new RequestQueue();
  readonly #surfaces = new Set<unknown>();
  readonly #deniedCalls = new WeakMap<LiveSession, Set<string>>();
  readonly #clock: Clock;
  readonly #newId: () => string;
  readonly #feed: Feed;
  #connections: readonly Connection[] = [];
  #isLocked = false;

  constructor(clock: Clock, newId: () => string) {
    this.#clock = clock;
    this.#newId = newId;
    this.#feed = new Feed(clock, (id) => this.session(id));
  }

  subscribe(listener: Listener): Undo {
    return this.#feed.subscribe(listener);
  }

  snapshot(): State {
    return {
      sessions: this.#sessions.all().map((session) => this.#view(session)),
      requests: this.#queue.all().map(({ request }) => request),
      currentId: this.#queue.currentId,
      connections: this.#connections,
    };
  }

  session(id: string): Session | undefined {
    const session = this.#sessions.get(id);
    return session && this.#view(session);
  }

  isHolding(sessionId: string): boolean {
    return this.#queue.of(sessionId).length > 0;
  }

  report(origin: Origin, report: Report): void {
    if (report.type === 'ended') return this.endSession(origin.sessionId, 'settled-elsewhere');
    const session = this.#admit(origin);
    if (!session) return;
    // The dialog of a held request is announced seconds later, and says less than the request does.
    if (report.type === 'dialogOpened' && this.#queue.of(session.id).some(({ request }) => !request.subagent)) return;
    session.apply(origin, report);
    this.#feed.sessionChanged(session.id);
    if (report.type === 'callsEnded')
      for (const call of report.calls) this.#callEnded(session, origin, call, report.ran);
  }

  /** Returns the request's id, or nothing when it was given straight back with no decision. */
  hold(origin: Origin, ask: Ask, holder: Holder): string | undefined {
    const session = this.#admit(origin);
    if (!session) return decline(holder);
    session.markBusy(origin);
    this.#feed.sessionChanged(session.id);

    const callId = session.calls.claim(ask.fingerprint, origin.subagent?.id);
    const terms = holdTerms(session.host, origin.subagent !== undefined);
    if (!terms || (terms.needsSurface && !this.#canBeAnswered) || this.#queue.size >= MAX_HELD) {
      if (terms) session.apply(origin, { type: 'dialogOpened', step: ask.step });
      return decline(holder);
    }

    const { kind, tool, title, summary, isCut, accepts } = ask;
    const id = this.#newId();
    const subagent = origin.subagent && (origin.subagent.type || 'subagent');
    const about = { id, kind, sessionId: session.id, subagent, tool, title, summary, isCut };
    const request: Request = { ...about, risks: [], accepts, createdAt: this.#clock.now() };
    const stopTimer = this.#clock.after(terms.milliseconds, () => this.release(id, 'released'));
    this.#queue.add({ request, origin, ask, holder, callId, needsSurface: terms.needsSurface, stopTimer });
    this.#feed.send({ type: 'request', request }, this.#current());
    return id;
  }

  /** Throws when the request is gone or does not accept this answer. */
  answer(id: string, answer: Answer, by: Surface): void {
    const { request, callId } = this.#queue.get(id);
    if (!request.accepts.some((offer) => offer.type === answer.type)) {
      throw new Error(`That request does not accept "${answer.type}". Answer it in the terminal.`);
    }
    const session = this.#sessions.get(request.sessionId);
    if (answer.type === 'deny' && session && callId) {
      this.#deniedCalls.set(session, (this.#deniedCalls.get(session) ?? new Set<string>()).add(callId));
    }
    this.#settle({ id, outcome: OUTCOMES[answer.type], by }, answer.type === 'terminal' ? undefined : answer);
  }

  /** Lets go with no decision. Does nothing to a request that is already settled. */
  release(id: string, outcome: 'released' | 'settled-elsewhere'): void {
    this.#settle({ id, outcome }, undefined);
  }

  endSession(id: string, outcome: 'released' | 'settled-elsewhere'): void {
    if (!this.#sessions.get(id)) return;
    for (const { request } of this.#queue.of(id)) this.release(request.id, outcome);
    this.#sessions.delete(id);
    this.#feed.sessionChanged(id);
  }

  /** Releases every hold and forgets every session. */
  clear(): void {
    for (const { id } of this.#sessions.all()) this.endSession(id, 'released');
    this.#feed.send();
  }

  select(id: string): void {
    this.#queue.select(id);
    this.#feed.send(this.#current());
  }

  find(prefix: string): Request {
    return this.#queue.find(prefix).request;
  }

  body(id: string): Promise<readonly Block[]> {
    return this.#queue.get(id).holder.body();
  }

  /** Records whether a person could answer on a surface just now. */
  setSurface(surface: unknown, canAnswer: boolean): void {
    if (canAnswer) this.#surfaces.add(surface);
    else this.#surfaces.delete(surface);
    this.#releaseUnanswerable();
  }

  /** While the screen is locked, no surface counts. */
  setLocked(isLocked: boolean): void {
    this.#isLocked = isLocked;
    this.#releaseUnanswerable();
  }

  get #canBeAnswered(): boolean {
    return this.#surfaces.size > 0 && !this.#isLocked;
  }

  #releaseUnanswerable(): void {
    if (this.#canBeAnswered) return;
    for (const { request, needsSurface } of this.#queue.all()) if (needsSurface) this.release(request.id, 'released');
  }

  setPlace(sessionId: string, place: Place): void {
    const session = this.#sessions.get(sessionId);
    if (!session) return;
    this.#sessions.place(session, place);
    this.#feed.sessionChanged(sessionId);
  }

  setConnections(connections: readonly Connection[]): void {
    this.#connections = connections;
    this.#feed.send({ type: 'connections', connections });
  }

  notify(notice: Notice): void {
    this.#feed.send({ type: 'notice', notice });
  }

  #admit(origin: Origin): LiveSession | undefined {
    const hasRoom = this.#sessions.size < MAX_SESSIONS || this.#sessions.get(origin.sessionId);
    return hasRoom ? this.#sessions.admit(origin) : undefined;
  }

  #view(session: LiveSession): Session {
    return session.view(this.#clock.now(), this.#queue.of(session.id)[0]?.ask.step);
  }

  #current(): Change {
    return { type: 'current', id: this.#queue.currentId };
  }

  #callEnded(session: LiveSession, origin: Origin, call: EndedCall, ran: boolean): void {
    const isUnmatchedTwin = (held: Held): boolean =>
      held.callId === undefined &&
      held.origin.subagent?.id === origin.subagent?.id &&
      held.ask.fingerprint === call.fingerprint();
    const waiting = this.#queue.of(session.id);
    const held = waiting.find(({ callId }) => callId === call.id) ?? waiting.find(isUnmatchedTwin);
    if (held) this.release(held.request.id, 'settled-elsewhere');

    if (this.#deniedCalls.get(session)?.delete(call.id) && ran) {
      session.warning = 'The terminal had already allowed the call that you denied, so it ran.';
      this.#feed.sessionChanged(session.id);
      this.notify({ tone: 'warning', text: session.warning, sessionId: session.id });
    }
  }

  #settle(settlement: Settlement, answer: Answer | undefined): void {
    const held = this.#queue.take(settlement);
    if (!held) return;
    held.stopTimer();
    held.holder.respond(answer);
    if (settlement.outcome === 'handed-over' || settlement.outcome === 'released') {
      this.#sessions.get(held.request.sessionId)?.apply(held.origin, { type: 'dialogOpened', step: held.ask.step });
    }
    this.#feed.sessionChanged(held.request.sessionId);
    this.#feed.send({ type: 'settled', ...settlement }, this.#current());
  }
}
