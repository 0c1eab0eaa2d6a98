import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { type Block, type DiffLine, eachLine, type Field } from '../../core/body.ts';
import { Gradually } from './gradually.tsx';
import { Markdown } from './lazy-markdown.tsx';
import { LongCode } from './long-code.tsx';

const SIGNS = { added: '+', removed: '−', context: ' ', gap: '⋯' };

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

const drawLines = (lines: DiffLine, index: number): ReactNode => (
  <Fragment key={index}>{eachLine(lines).map(drawLine)}</Fragment>
);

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
      return <Markdown text={block.text} />;
    case 'code':
      return (
        <pre className="well">
          <LongCode text={block.text} spans={block.spans} />
        </pre>
      );
    case 'diff':
      return (
        <div className="well diff code">
          <Gradually
            items={block.lines}
            batch={block.added + block.removed > block.lines.length ? 4 : 100}
            draw={drawLines}
          />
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
