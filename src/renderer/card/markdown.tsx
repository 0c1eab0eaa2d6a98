/** Markdown that loads nothing and runs nothing: HTML stays text, an image is only named, and a link needs a click. */
import type { MouseEvent, ReactNode } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isWebLink } from '../../core/display/links.ts';
import { revealProse } from '../../core/text.ts';
import { desktop } from '../desktop.ts';

function openInBrowser(event: MouseEvent<HTMLAnchorElement>): void {
  if (!desktop) return;
  event.preventDefault();
  desktop.send.openLink(event.currentTarget.href);
}

const heading: Components['h1'] = ({ children }) => <h2 dir="auto">{children}</h2>;

function Aside({ parts }: { readonly parts: readonly (string | undefined)[] }): ReactNode {
  const words = parts.filter(Boolean).join(', ');
  return words && <span className="dim"> ({words})</span>;
}

const COMPONENTS: Components = {
  a: ({ href = '', title, children }) => (
    <>
      {isWebLink(href) ? (
        <a href={href} title={href} target="_blank" rel="noreferrer" onClick={openInBrowser}>
          {children}
        </a>
      ) : (
        children
      )}
      <Aside parts={[isWebLink(href) ? undefined : href, title]} />
    </>
  ),
  img: ({ alt, src, title }) => <span className="dim">[image: {[alt, src, title].filter(Boolean).join(', ')}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  p: ({ children }) => <p dir="auto">{children}</p>,
  li: ({ children }) => <li dir="auto">{children}</li>,
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((level) => [level, heading])),
};

interface SyntaxNode {
  readonly children?: readonly SyntaxNode[];
  readonly lang?: string | null;
  readonly meta?: string | null;
  align?: readonly unknown[] | null;
  value?: string;
}

/** Brings back what follows a code fence's language, and the cells that a table has no heading for. */
function keepDroppedWords(node: SyntaxNode): void {
  const { lang, meta, align, children = [] } = node;
  if (meta || (lang && !/^[\w+#]{1,12}$/.test(lang))) node.value = `${lang} ${meta ?? ''}\n${node.value}`;
  if (align && children.some((row) => (row.children?.length ?? 0) > align.length)) node.align = null;
  children.forEach(keepDroppedWords);
}

/** A plan must hold no words that its reader never sees. A definition draws nothing, and an entity can be any character. */
const hideNothing: NonNullable<Options['remarkPlugins']>[number] = function () {
  const data: { micromarkExtensions?: unknown[] } = Object(this.data());
  data.micromarkExtensions?.push({ disable: { null: ['definition', 'gfmFootnoteDefinition', 'characterReference'] } });
  return keepDroppedWords;
};

/** Only a web address ever becomes a link; any other is shown as words. */
const asWritten = (url: string): string => url;

export function Rendered({ text }: { readonly text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm, hideNothing]} urlTransform={asWritten} components={COMPONENTS}>
      {revealProse(text.replaceAll('\r\n', '\n'))}
    </ReactMarkdown>
  );
}
