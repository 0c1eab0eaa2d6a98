import { type ReactNode, useMemo } from 'react';
import type { Span } from '../../core/body.ts';
import { head } from '../../core/text.ts';
import { Code } from '../text.tsx';
import { Gradually } from './gradually.tsx';

const PIECE = 2000;
const NO_SPANS: readonly Span[] = [];

function piecesOf(text: string): Omit<Span, 'kind'>[] {
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    const end = start + head(text.slice(start, start + PIECE + 1), PIECE).length;
    pieces.push({ start, end });
    start = end;
  }
  return pieces;
}

function highlighted(text: string, spans: readonly Span[], from: number, to: number): ReactNode[] {
  const parts: ReactNode[] = [];
  let position = from;
  for (const span of spans.filter(({ start, end }) => end > from && start < to)) {
    const [start, end] = [Math.max(span.start, from), Math.min(span.end, to)];
    parts.push(
      <Code key={`before ${start}`} text={text.slice(position, start)} />,
      <span key={start} className={span.kind}>
        <Code text={text.slice(start, end)} />
      </span>,
    );
    position = end;
  }
  return [...parts, <Code key="rest" text={text.slice(position, to)} />];
}

export function LongCode({
  text,
  spans = NO_SPANS,
}: {
  readonly text: string;
  readonly spans?: readonly Span[];
}): ReactNode {
  const pieces = useMemo(() => piecesOf(text), [text]);
  if (pieces.length < 2) return highlighted(text, spans, 0, text.length);
  return (
    <Gradually
      items={pieces}
      batch={2}
      draw={({ start, end }) => <span key={start}>{highlighted(text, spans, start, end)}</span>}
    />
  );
}
