import type { Undo } from '../../core/clock.ts';
import type { Store } from '../../core/store.ts';
import type { Environment } from '../environment.ts';

export function showDeferredCalls(_store: Store, _environment: Environment): Undo {
  return () => {};
}
