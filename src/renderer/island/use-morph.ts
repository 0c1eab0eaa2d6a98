import { type RefObject, useEffect, useRef } from 'react';
import { desktop } from '../desktop.ts';

export interface Morph {
  readonly shell: RefObject<HTMLDivElement | null>;
  readonly content: RefObject<HTMLDivElement | null>;
}

/**
 * Keeps the black shell the size of its content, which CSS then animates, and tells the window where the island is.
 * A window's shape also clips what is drawn, so it grows before a move and shrinks after it.
 */
export function useMorph(): Morph {
  const shell = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [outer, inner] = [shell.current, content.current];
    if (!outer || !inner) return undefined;

    const report = (): void => {
      const width = Math.max(outer.offsetWidth, inner.offsetWidth);
      const height = Math.max(outer.offsetHeight, inner.offsetHeight);
      const isMoving = outer.offsetWidth !== inner.offsetWidth || outer.offsetHeight !== inner.offsetHeight;
      const radius = isMoving ? 0 : Number.parseFloat(getComputedStyle(outer).borderTopLeftRadius);
      desktop?.send.outline({ x: (innerWidth - width) / 2, y: outer.offsetTop, width, height, radius });
    };
    const observer = new ResizeObserver(() => {
      outer.style.width = `${inner.offsetWidth}px`;
      outer.style.height = `${inner.offsetHeight}px`;
      report();
    });
    const onEnd = ({ target }: Event): void => {
      if (target === outer) report();
    };
    observer.observe(inner);
    outer.addEventListener('transitionend', onEnd);
    addEventListener('resize', report);
    return () => {
      desktop?.send.outline({ x: 0, y: 0, width: 0, height: 0, radius: 0 });
      observer.disconnect();
      outer.removeEventListener('transitionend', onEnd);
      removeEventListener('resize', report);
    };
  }, []);
  return { shell, content };
}
