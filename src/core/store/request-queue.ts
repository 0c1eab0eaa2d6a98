import { isBlocking } from '../attention.ts';
import type { Block } from '../body.ts';
import type { Undo } from '../clock.ts';
import type { Answer } from '../commands.ts';
import type { Ask, EndedCall, Origin } from '../events.ts';
import type { Request, Settlement } from '../model.ts';
import { RecentMap } from '../recent-map.ts';
import type { Risk } from '../risk/risk.ts';

/** The agent's side of a held request. */
export interface Holder {
  /** Called exactly once: with a person's answer, or with nothing for "no decision". */
  respond(answer: Answer | undefined): void;
  /** The risks of an edited command. */
  readonly assess?: (command: string) => readonly Risk[];
  /** Stores an answer before it counts. When it throws, the answer is refused and the request stays. */
  record?(answer: Answer): void;
  body(): Promise<readonly Block[]>;
}

export interface Held {
  request: Request;
  readonly origin: Origin;
  readonly ask: Ask;
  readonly holder: Holder;
  readonly callId: string | undefined;
  readonly needsSurface: boolean;
  readonly stopTimer: Undo | undefined;
}

/** Enough that a late answer to any recent request is told what happened to it. */
const REMEMBERED_SETTLEMENTS = 1000;

const SETTLED_WORDS: Record<Settlement['outcome'], string> = {
  allowed: 'was already allowed',
  denied: 'was already denied',
  answered: 'was already answered',
  'handed-over': 'was already sent to the terminal',
  'settled-elsewhere': 'was already settled in the terminal',
  released: 'is no longer held; answer it in the terminal',
};

/** Held requests, oldest first. */
export class RequestQueue {
  readonly #held = new Map<string, Held>();
  readonly #bySession = new Map<string, Held[]>();
  readonly #settled = new RecentMap<string, Settlement>(REMEMBERED_SETTLEMENTS);

  get size(): number {
    return this.#held.size;
  }

  all(): Held[] {
    return [...this.#held.values()];
  }

  of(sessionId: string): readonly Held[] {
    return this.#bySession.get(sessionId) ?? [];
  }

  requests(): Request[] {
    return this.all().map(({ request }) => request);
  }

  blocking(sessionId: string): Held[] {
    return this.of(sessionId).filter(({ request }) => isBlocking(request));
  }

  /** The request about a call: by the call's id, or by its input when Cay missed its start. */
  about(call: EndedCall, { sessionId, subagent }: Origin): Held | undefined {
    const isUnmatchedTwin = ({ callId, origin, ask }: Held): boolean =>
      callId === undefined && origin.subagent?.id === subagent?.id && ask.fingerprint === call.fingerprint();
    const waiting = this.blocking(sessionId);
    return waiting.find(({ callId }) => callId === call.id) ?? waiting.find(isUnmatchedTwin);
  }

  add(held: Held): void {
    const { id, sessionId } = held.request;
    this.#settled.delete(id); // a deferred call comes back under its own id
    this.#held.set(id, held);
    this.#bySession.set(sessionId, [...this.of(sessionId), held]);
  }

  /** Undefined when the request had already been settled. */
  take(settlement: Settlement): Held | undefined {
    const held = this.#held.get(settlement.id);
    if (!held) return undefined;
    const { id, sessionId } = held.request;
    const siblings = this.of(sessionId).filter((other) => other !== held);
    this.#held.delete(id);
    if (siblings.length > 0) this.#bySession.set(sessionId, siblings);
    else this.#bySession.delete(sessionId);

    this.#settled.set(id, settlement);
    return held;
  }

  peek(id: string): Held | undefined {
    return this.#held.get(id);
  }

  /** Throws, saying what became of the request, unless it is still held. */
  get(id: string): Held {
    const held = this.#held.get(id);
    if (held) return held;
    const settled = this.#settled.get(id);
    if (!settled) throw new Error('No waiting request has that id.');
    throw new Error(`That request ${SETTLED_WORDS[settled.outcome]}${settled.by ? ` (${settled.by})` : ''}.`);
  }

  /** Settled ids count too, so that a prefix copied from an old listing never lands on a newer request. */
  find(prefix: string): Held {
    const matches = [...this.#held.keys(), ...this.#settled.keys()].filter((id) => id.startsWith(prefix));
    if (matches.length > 1) throw new Error(`That id is ambiguous: it starts ${matches.length} ids. Give more of it.`);
    return this.get(matches[0] ?? prefix);
  }
}
