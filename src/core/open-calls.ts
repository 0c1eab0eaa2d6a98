import type { ToolCall } from './events.ts';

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

  start(call: ToolCall, subagentId: string | undefined): void {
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

  get latest(): OpenCall | undefined {
    return this.#calls.at(-1);
  }
}
