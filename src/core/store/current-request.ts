import { asksSomething, inTurn, isBlocking, outranks } from '../attention.ts';
import type { Request } from '../model.ts';

/**
 * The one request that the island, the hotkeys and the deck all act on. A blocking request stays current until it is
 * settled or a person picks another. A reply gives way to a newer request, unless a pointer or a draft is on it.
 */
export class CurrentRequest {
  #current: Request | undefined;
  #isOverdue = false;
  readonly #pins = new Map<unknown, string>();
  readonly #waiting: () => Request[];

  constructor(waiting: () => Request[]) {
    this.#waiting = waiting;
  }

  get id(): string | null {
    return this.#current?.id ?? null;
  }

  select(request: Request | undefined): void {
    this.#current = request;
    this.#isOverdue = false;
  }

  added(request: Request): void {
    const current = this.#current;
    if (!asksSomething(request)) return;
    if (!current) return this.select(request);
    if (isBlocking(current) && !outranks(request, current)) return;
    if (this.#isPinned) this.#isOverdue ||= isBlocking(request);
    else this.select(inTurn(this.#waiting()).find(isBlocking) ?? request);
  }

  removed(id: string): void {
    if (id === this.id) this.select(inTurn(this.#waiting())[0]);
  }

  pin(holder: unknown, id: string | null): void {
    if (id) this.#pins.set(holder, id);
    else this.#pins.delete(holder);
    if (this.#isOverdue && !this.#isPinned) this.select(inTurn(this.#waiting()).find(isBlocking) ?? this.#current);
  }

  get #isPinned(): boolean {
    return [...this.#pins.values()].some((id) => id === this.id);
  }
}
