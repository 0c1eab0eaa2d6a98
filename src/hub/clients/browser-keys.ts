import { isToken, newToken } from '../server/tokens.ts';

const TICKET_LIFE_MS = 15 * 60_000;

/**
 * A browser never sees the deciding token. A link holds a ticket that works once, for a key that lasts only as long
 * as this hub, so a link left in history or a log opens nothing.
 */
export class BrowserKeys {
  readonly #now: () => number;
  readonly #keys: string[] = [];
  #tickets: { readonly ticket: string; readonly expiresAt: number }[] = [];

  constructor(now: () => number) {
    this.#now = now;
  }

  issueTicket(): string {
    const ticket = newToken();
    this.#tickets = [...this.#tickets.slice(-99), { ticket, expiresAt: this.#now() + TICKET_LIFE_MS }];
    return ticket;
  }

  redeem(given: unknown): string | undefined {
    const found = this.#tickets.find(({ ticket, expiresAt }) => isToken(given, ticket) && this.#now() < expiresAt);
    if (!found) return undefined;
    this.#tickets = this.#tickets.filter((other) => other !== found);
    const key = newToken();
    this.#keys.push(key);
    return key;
  }

  isKey(given: unknown): boolean {
    return this.#keys.some((key) => isToken(given, key));
  }
}
