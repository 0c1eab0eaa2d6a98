import { type RefObject, useEffect } from 'react';
import { open } from '../view.ts';

const TOUCHES = ['pointermove', 'pointerdown', 'wheel', 'keydown'];

/** Folds the island once it has gone untouched for a time. A change of `shown` starts the wait again. */
export function useFoldTimer(
  island: RefObject<HTMLElement | null>,
  milliseconds: number | undefined,
  shown: string,
): void {
  useEffect(() => {
    const element = island.current;
    if (!element || milliseconds === undefined) return undefined;
    let timer: number | undefined;
    const restart = (): void => {
      clearTimeout(timer);
      // A browser tab in the background has not been seen yet.
      timer = setTimeout(() => (document.hidden ? restart() : open('pill')), milliseconds);
    };
    restart();
    for (const touch of TOUCHES) element.addEventListener(touch, restart, { passive: true });
    return () => {
      clearTimeout(timer);
      for (const touch of TOUCHES) element.removeEventListener(touch, restart);
    };
  }, [island, milliseconds, shown]);
}
