import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Block, DiffLine, Field, Span } from '../../core/body.ts';
import { head } from '../../core/text.ts';
import { Code } from '../text.tsx';
import { Gradually } from './gradually.tsx';

const PIECE = 2000;
const NO_SPANS: readonly Span[] = [];
const SIGNS = { added: '+', removed: '−', context: ' ', gap: '⋯' };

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

function drawLine({ kind, number, text }: DiffLine, index: number): ReactNode {
  return (
    <div key={index} className={`line ${kind}`}>
      <span className="number">{number}</span>
      <span className="sign">{SIGNS[kind]}</span>
      <span>
        <LongCode text={text} />
      </span>
    </div>
  );
}

function drawField({ name, value }: Field, index: number): ReactNode {
  return (
    <div key={index} className="field">
      <span className="dim">
        <LongCode text={name} />
      </span>
      <span>
        <LongCode text={value} />
      </span>
    </div>
  );
}

export function BlockView({ block }: { readonly block: Block }): ReactNode {
  switch (block.type) {
    case 'markdown':
      return <LongCode text={block.text} />;
    case 'code':
      return (
        <pre className="well">
          <LongCode text={block.text} spans={block.spans} />
        </pre>
      );
    case 'diff':
      return (
        <div className="well diff code">
          <Gradually items={block.lines} batch={100} draw={drawLine} />
        </div>
      );
    case 'fields':
      return (
        <div className="well fields code">
          <Gradually items={block.fields} batch={40} draw={drawField} />
        </div>
      );
    case 'warning':
      return (
        <p className="row warning">
          <TriangleAlert size={13} />
          {block.text}
        </p>
      );
  }
}
