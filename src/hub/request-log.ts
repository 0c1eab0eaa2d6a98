import type { Undo } from '../core/clock.ts';
import type { Store } from '../core/store.ts';
import type { Log } from './log.ts';

/** Logs each request's life by its id. What a request says stays out: a command can hold a secret. */
export function logRequests(store: Store, log: Log): Undo {
  return store.subscribe((changes) => {
    for (const change of changes) {
      if (change.type === 'request') log.write(`${change.request.id} arrived: ${change.request.tool}`);
      if (change.type === 'settled') log.write(`${change.id} ${change.outcome}${change.by ? ` by ${change.by}` : ''}`);
    }
  });
}
