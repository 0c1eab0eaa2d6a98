import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

/** Scrolls, and says so for as long as anything is out of sight below: a command can hide its end behind blank lines. */
export function Scroller({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useEffect(() => {
    const element = viewport.current;
    if (!element?.firstElementChild) return undefined;
    const measure = (): void => setHasMore(element.scrollHeight - element.scrollTop - element.clientHeight > 4);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener('scroll', measure, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, []);
  const pageDown = (): void =>
    viewport.current?.scrollBy({ top: viewport.current.clientHeight * 0.85, behavior: 'smooth' });
  return (
    <div className="scroller">
      <div ref={viewport} className="viewport" tabIndex={0} role="group" aria-label={label}>
        <div className="stack">{children}</div>
      </div>
      {hasMore && (
        <button type="button" className="more row" onClick={pageDown}>
          <ArrowDown size={12} />
          More below
        </button>
      )}
    </div>
  );
}
