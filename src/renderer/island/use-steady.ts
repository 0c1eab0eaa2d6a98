import { useEffect, useRef, useState } from 'react';

/** Follows `text`, but stays on each value for at least so long. */
export function useSteady(text: string, milliseconds: number): string {
  const [shown, setShown] = useState(text);
  const shownAt = useRef(0);
  useEffect(() => {
    if (text === shown) return undefined;
    const show = (): void => {
      shownAt.current = performance.now();
      setShown(text);
    };
    const timer = setTimeout(show, shownAt.current + milliseconds - performance.now());
    return () => clearTimeout(timer);
  }, [text, shown, milliseconds]);
  return shown;
}
