import type { ReactNode } from 'react';
import type { SessionState } from '../../core/model.ts';

/** Each state has its own shape as well as its own colour. */
export function StateDot({ state }: { readonly state: SessionState }): ReactNode {
  return <i className={`dot ${state}`} role="img" aria-label={state} />;
}
