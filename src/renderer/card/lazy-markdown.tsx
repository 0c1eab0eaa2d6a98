/** The Markdown parser is as large as the rest of the page, so it loads with the first card that needs it. */
import { Component, type ReactNode, useMemo } from 'react';
import { Gradually } from './gradually.tsx';
import { LongCode } from './long-code.tsx';
import { isTooLongToParse, markdownPieces } from './markdown-pieces.ts';

let parser: typeof import('./markdown.tsx') | undefined;

export async function loadMarkdown(): Promise<void> {
  parser ??= await import('./markdown.tsx');
}

/** Text that the parser cannot take, such as thousands of nested quotes, is shown as it is. */
class Piece extends Component<{ readonly text: string }, { readonly hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { text } = this.props;
    if (parser && !this.state.hasFailed && !isTooLongToParse(text)) return <parser.Rendered text={text} />;
    return (
      <pre>
        <LongCode text={text} />
      </pre>
    );
  }
}

const drawPiece = (text: string, index: number): ReactNode => <Piece key={index} text={text} />;

export function Markdown({ text }: { readonly text: string }): ReactNode {
  const pieces = useMemo(() => markdownPieces(text), [text]);
  return (
    <div className="markdown">
      <Gradually items={pieces} batch={1} draw={drawPiece} />
    </div>
  );
}
