import type { ReactNode } from 'react';
import { client, useHub } from '../hub.ts';
import { open, warn } from '../view.ts';

/** The island folds, so as not to cover the terminal. */
export function jump(sessionId: string): void {
  client.call({ type: 'focus', sessionId }).then(() => open('pill'), warn);
}

/** There is no button where the terminal cannot be reached. */
export function JumpButton({ sessionId }: { readonly sessionId: string }): ReactNode {
  const terminal = useHub((hub) => hub.sessions.find(({ id }) => id === sessionId)?.terminal);
  return (
    terminal && (
      <button type="button" className="chip jump" title={`Go to ${terminal}`} onClick={() => jump(sessionId)}>
        Terminal ↗
      </button>
    )
  );
}
