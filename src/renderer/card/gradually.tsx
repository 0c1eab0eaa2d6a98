import { type ReactNode, useEffect, useRef, useState } from 'react';

interface Props<Item> {
  readonly items: readonly Item[];
  /** How many are drawn at a time. */
  readonly batch: number;
  readonly draw: (item: Item, index: number) => ReactNode;
}

/** Draws a long list as it is scrolled to, so that a huge request opens as fast as a small one. */
export function Gradually<Item>({ items, batch, draw }: Props<Item>): ReactNode {
  const [drawn, setDrawn] = useState<readonly ReactNode[]>(() => items.slice(0, batch).map(draw));
  const end = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (!end.current) return undefined;
    const start = drawn.length;
    const drawMore = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      setDrawn([...drawn, ...items.slice(start, start + batch).map((item, index) => draw(item, start + index))]);
    };
    const observer = new IntersectionObserver(drawMore, {
      root: end.current.closest('.viewport'),
      rootMargin: '600px',
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [items, batch, draw, drawn]);
  return (
    <>
      {drawn}
      {drawn.length < items.length && (
        <span ref={end} className="dim">
          …
        </span>
      )}
    </>
  );
}
