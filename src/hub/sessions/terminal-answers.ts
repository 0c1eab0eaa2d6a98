import { isBlocking } from '../../core/attention.ts';
import type { Clock, Undo } from '../../core/clock.ts';
import type { Request } from '../../core/model.ts';
import type { Store } from '../../core/store/store.ts';
import type { SessionTracker } from './tracker.ts';

const FIRST_LOOK_MS = 50;
const LOOK_MS = 200;

/**
 * A Yes in the terminal sends no event until the tool has finished, which can take minutes. The status file going
 * from waiting to busy shows it at once, but cannot say which dialog was answered. So it is trusted only for a
 * main-thread request that has been alone all its life.
 */
export function watchTerminalAnswers(store: Store, tracker: SessionTracker, clock: Clock): Undo {
  const mainThreadRequests = new Map<string, { readonly sessionId: string; stopLooking?: Undo }>();

  function begin({ id, sessionId }: Request): void {
    const siblings = [...mainThreadRequests.values()].filter((other) => other.sessionId === sessionId);
    for (const sibling of siblings) sibling.stopLooking?.();
    mainThreadRequests.set(id, { sessionId, stopLooking: siblings.length === 0 ? look(id, sessionId) : undefined });
  }

  function look(id: string, sessionId: string): Undo {
    let hasWaited = false;
    let isStopped = false;
    const lookOnce = async (): Promise<void> => {
      const status = (await tracker.status(sessionId))?.status;
      if (isStopped) return;
      if (hasWaited && status === 'busy') return store.release(id, 'settled-elsewhere');
      hasWaited ||= status === 'waiting';
      stopTimer = clock.after(LOOK_MS, () => void lookOnce());
    };
    let stopTimer = clock.after(FIRST_LOOK_MS, () => void lookOnce());
    return () => {
      isStopped = true;
      stopTimer();
    };
  }

  return store.subscribe((changes) => {
    for (const change of changes) {
      if (change.type === 'request' && isBlocking(change.request) && !change.request.subagent) begin(change.request);
      if (change.type === 'settled') {
        mainThreadRequests.get(change.id)?.stopLooking?.();
        mainThreadRequests.delete(change.id);
      }
    }
  });
}
