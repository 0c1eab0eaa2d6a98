import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../core/client.ts';
import { errorMessage } from '../core/text.ts';
import type { Home } from '../link/address.ts';
import { dial, HubNotRunning } from '../link/dial.ts';
import { CAY_IS_OFF, type Deck } from './deck.ts';

const RETRY_MS = 1000;

const dropOf = (client: Client): Promise<void> =>
  new Promise((resolve) => {
    const check = (): void => (client.status.type === 'offline' ? resolve() : undefined);
    client.subscribe(check);
    check();
  });

/** Keeps the deck connected for good. Each attempt reads the token anew, so Cay may start, stop and start again. */
export async function stayLinked(home: Home, deck: Deck, warn: (message: string) => void): Promise<never> {
  for (let lastProblem = ''; ; await sleep(RETRY_MS)) {
    try {
      const link = await dial(home, 'deck');
      lastProblem = '';
      deck.link(link.client);
      await dropOf(link.client);
      link.close();
      deck.link(CAY_IS_OFF);
    } catch (error) {
      const problem = errorMessage(error);
      if (problem === lastProblem) continue;
      lastProblem = problem;
      warn(problem);
      deck.link(error instanceof HubNotRunning ? CAY_IS_OFF : 'Update or restart Cay');
    }
  }
}
