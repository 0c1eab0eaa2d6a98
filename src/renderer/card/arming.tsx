import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { ARMING_MS } from '../../core/contract.ts';

export const Armed = createContext(false);

/** True once `shown` has stayed the same, and in view, for the arming time. */
export function useArming(shown: string | undefined): boolean {
  const [armedFor, setArmedFor] = useState<string>();
  useEffect(() => {
    let timer: number | undefined;
    const restart = (): void => {
      clearTimeout(timer);
      setArmedFor(undefined);
      if (!document.hidden) timer = setTimeout(() => setArmedFor(shown), ARMING_MS);
    };
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', restart);
    };
  }, [shown]);
  return shown !== undefined && armedFor === shown;
}

interface Props {
  readonly className: string;
  readonly onPress: () => void;
  readonly label?: string;
  readonly children: ReactNode;
}

/** A button that answers. It must be armed when the press begins; its card, and so it, lives for one request only. */
export function ArmedButton({ className, onPress, label, children }: Props): ReactNode {
  const isArmed = useContext(Armed);
  const beganEarly = useRef(false);
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      title={label}
      aria-disabled={!isArmed}
      onPointerDown={() => (beganEarly.current = !isArmed)}
      onKeyDown={({ repeat }) => (beganEarly.current = !isArmed || repeat)}
      onClick={() => {
        if (isArmed && !beganEarly.current) onPress();
        beganEarly.current = false;
      }}
    >
      {children}
    </button>
  );
}
