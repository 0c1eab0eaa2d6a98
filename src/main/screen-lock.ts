import { powerMonitor } from 'electron';
import type { Store } from '../core/store/store.ts';

const LOOK_MS = 1000;

/** Linux has no lock events, so there Cay looks: while something waits, and until the screen is unlocked again. */
function lookForLock(store: Store): void {
  let timer: NodeJS.Timeout | undefined;
  function look(): void {
    const isLocked = powerMonitor.getSystemIdleState(1) === 'locked';
    timer = isLocked || store.snapshot().requests.length > 0 ? setTimeout(look, LOOK_MS) : undefined;
    if (isLocked !== store.shared.isLocked) store.share({ isLocked });
  }
  store.subscribe((changes) => {
    if (!changes.some(({ type }) => type === 'request')) return;
    clearTimeout(timer);
    timer = setTimeout(look);
  });
}

export function followScreenLock(store: Store): void {
  if (process.platform === 'linux') return lookForLock(store);
  powerMonitor
    .on('lock-screen', () => store.share({ isLocked: true }))
    .on('unlock-screen', () => store.share({ isLocked: false }));
}
