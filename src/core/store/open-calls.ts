import type { EndedCall, ToolCall } from '../events.ts';
import { RecentMap } from '../recent-map.ts';

export interface OpenCall extends ToolCall {
  readonly subagentId: string | undefined;
  /** A request has been matched to this call. */
  isClaimed: boolean;
}

/** A denied call may never be reported as ended, so the oldest are dropped. */
const MAX_OPEN_CALLS = 256;

/** The tool calls of one session that have started and not ended, oldest first. */
export class OpenCalls {
  #calls: OpenCall[] = [];
  /** By id, or by fingerprint for a call whose start was missed. */
  readonly #denied = new RecentMap<string, true>(MAX_OPEN_CALLS);

  start(call: ToolCall, subagentId: string | undefined): void {
    this.#denied.delete(call.fingerprint);
    if (this.#calls.length >= MAX_OPEN_CALLS) this.#calls.shift();
    this.#calls.push({ ...call, subagentId, isClaimed: false });
  }

  end(id: string): OpenCall | undefined {
    const index = this.#calls.findIndex((call) => call.id === id);
    return index < 0 ? undefined : this.#calls.splice(index, 1)[0];
  }

  endAllOf(subagentId: string | undefined): void {
    this.#calls = this.#calls.filter((call) => call.subagentId !== subagentId);
  }

  /** Finds the call that a request is about. With no sure match it finds none: a wrong id would settle the wrong card. */
  claim(fingerprint: string, subagentId: string | undefined): string | undefined {
    const call = this.#calls.find(
      (open) => !open.isClaimed && open.subagentId === subagentId && open.fingerprint === fingerprint,
    );
    if (call) call.isClaimed = true;
    return call?.id;
  }

  deny(idOrFingerprint: string): void {
    this.#denied.set(idOrFingerprint, true);
  }

  /** Whether the call had been denied. It is then forgotten. */
  takeDenial({ id, fingerprint }: EndedCall): boolean {
    return this.#denied.size > 0 && (this.#denied.delete(id) || this.#denied.delete(fingerprint()));
  }

  get latest(): OpenCall | undefined {
    return this.#calls.at(-1);
  }
}
