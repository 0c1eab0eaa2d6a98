import { memo, type ReactNode, useEffect, useRef, useState } from 'react';

interface Props<Item> {
  readonly items: readonly Item[];
  /** How many are drawn at a time. */
  readonly batch: number;
  readonly draw: (item: Item, index: number) => ReactNode;
}

function BatchFrom<Item>({ items, batch, draw, start }: Props<Item> & { readonly start: number }): ReactNode {
  return items.slice(start, start + batch).map((item, index) => draw(item, start + index));
}

const Batch = memo(BatchFrom) as typeof BatchFrom;

/** Draws a long list as it is scrolled to, so that a huge one opens as fast as a small one. */
export function Gradually<Item>(props: Props<Item>): ReactNode {
  const [batches, setBatches] = useState(1);
  const end = useRef<HTMLSpanElement>(null);
  const hasMore = batches * props.batch < props.items.length;
  useEffect(() => {
    if (!end.current) return undefined;
    const drawMore = (entries: IntersectionObserverEntry[]): void => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setBatches(batches + 1);
    };
    const observer = new IntersectionObserver(drawMore, {
      root: end.current.closest('.viewport'),
      rootMargin: '600px',
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [batches, hasMore]);
  return (
    <>
      {Array.from({ length: batches }, (_, index) => (
        <Batch key={index} {...props} start={index * props.batch} />
      ))}
      {hasMore && (
        <span ref={end} className="dim">
          …
        </span>
      )}
    </>
  );
}
