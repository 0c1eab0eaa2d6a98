/** Markdown that loads nothing and runs nothing: HTML stays text, an image is only named, and a link needs a click. */
import type { MouseEvent, ReactNode } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isWebLink } from '../../core/links.ts';
import { revealProse } from '../../core/text.ts';
import { desktop } from '../desktop.ts';

function openInBrowser(event: MouseEvent<HTMLAnchorElement>): void {
  if (!desktop) return;
  event.preventDefault();
  desktop.send.openLink(event.currentTarget.href);
}

const heading: Components['h1'] = ({ children }) => <h2 dir="auto">{children}</h2>;

const COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    isWebLink(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer" onClick={openInBrowser}>
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt, src }) => <span className="dim">[image: {[alt, src].filter(Boolean).join(', ')}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  p: ({ children }) => <p dir="auto">{children}</p>,
  li: ({ children }) => <li dir="auto">{children}</li>,
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((level) => [level, heading])),
};

/** Markdown draws nothing for a definition, which would let a plan hold words that its reader never sees. */
const keepDefinitions: NonNullable<Options['remarkPlugins']>[number] = function () {
  const data: { micromarkExtensions?: unknown[] } = Object(this.data());
  data.micromarkExtensions?.push({ disable: { null: ['definition', 'gfmFootnoteDefinition'] } });
};

export function Rendered({ text }: { readonly text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm, keepDefinitions]} components={COMPONENTS}>
      {revealProse(text.replaceAll('\r\n', '\n'))}
    </ReactMarkdown>
  );
}
