import type { Client } from '../../core/client.ts';
import type { Change } from '../../core/contract.ts';
import { printJson } from '../output.ts';

/** Prints the present state as changes, then each change as it comes, until the hub goes. */
export function watch(client: Client): Promise<never> {
  const { sessions, requests } = client.state;
  const present: Change[] = [
    ...sessions.map((session) => ({ type: 'session', session }) as const),
    ...requests.map((request) => ({ type: 'request', request }) as const),
  ];
  present.forEach(printJson);
  return new Promise((_, reject) => {
    client.subscribe((changes) => {
      changes.forEach(printJson);
      if (client.status.type === 'offline') reject(new Error(client.status.reason));
    });
  });
}
