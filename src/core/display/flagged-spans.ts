import type { Span } from '../body.ts';
import type { Risk } from '../risk/risk.ts';

/** Lays the parts that caused a flag over a command's colours. The result is still sorted, with no overlaps. */
export function withFlags(spans: readonly Span[], risks: readonly Risk[]): readonly Span[] {
  return risks.reduce<readonly Span[]>((painted, { start, end }) => {
    const before = painted
      .filter((span) => span.start < start)
      .map((span) => ({ ...span, end: Math.min(span.end, start) }));
    const after = painted
      .filter((span) => span.end > end)
      .map((span) => ({ ...span, start: Math.max(span.start, end) }));
    return [...before, { start, end, kind: 'flagged' }, ...after];
  }, spans);
}
