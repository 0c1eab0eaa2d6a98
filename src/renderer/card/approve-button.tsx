import { type ReactNode, useContext, useEffect, useState } from 'react';
import { HOLD_MS } from '../../core/contract.ts';
import { Armed, ArmedButton } from './arming.tsx';

const HOLD_KEYS = new Set([' ', 'Enter']);

/** It counts only while the pointer or the key stays down, from a press that began armed. */
function HoldButton({ onHeld }: { readonly onHeld: () => void }): ReactNode {
  const isArmed = useContext(Armed);
  const [press, setPress] = useState<{ readonly onHeld: () => void }>();
  useEffect(() => {
    const timer = press && isArmed ? setTimeout(press.onHeld, HOLD_MS) : undefined;
    return () => clearTimeout(timer);
  }, [press, isArmed]);
  const begin = (): void => setPress(isArmed ? { onHeld } : undefined);
  const end = (): void => setPress(undefined);
  return (
    <button
      type="button"
      className={press ? 'button hold held' : 'button hold'}
      style={{ transitionDuration: press && `${HOLD_MS}ms` }}
      aria-disabled={!isArmed}
      onPointerDown={({ button }) => button === 0 && begin()}
      onPointerUp={end}
      onPointerLeave={end}
      onPointerCancel={end}
      onKeyDown={({ key, repeat }) => HOLD_KEYS.has(key) && !repeat && begin()}
      onKeyUp={end}
      onBlur={end}
    >
      Hold to allow
    </button>
  );
}

interface Props {
  readonly isRisky: boolean;
  readonly onApprove: (acceptsRisks: boolean) => void;
  readonly children: ReactNode;
}

/** A click for an ordinary request, and a press-and-hold for a flagged one. */
export function ApproveButton({ isRisky, onApprove, children }: Props): ReactNode {
  if (isRisky) return <HoldButton onHeld={() => onApprove(true)} />;
  return (
    <ArmedButton className="button primary" onPress={() => onApprove(false)}>
      {children}
    </ArmedButton>
  );
}
