import { forEachChild, type SyntaxNode } from 'unbash';
import type { Span, SpanKind } from '../body.ts';
import { parseBash } from '../risk/syntax.ts';

/** Past this a command is shown plain: colour is not worth a stall. */
const MAX_HIGHLIGHTED = 50_000;

/** Sorted spans that do not overlap. They only colour the text, and never change or hide any of it. */
export function highlightShell(command: string): Span[] {
  if (command.length > MAX_HIGHLIGHTED) return [];
  const kinds = Array.from<SpanKind | undefined>({ length: command.length });
  const paint = (kind: SpanKind | undefined, start: number, end: number): void => void kinds.fill(kind, start, end);

  // Children paint over their parent, so a program inside a quoted substitution still stands out.
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script' && node.source !== undefined) return; // its positions index another string
    switch (node.type) {
      case 'AndOr':
      case 'Pipeline':
      case 'Redirect':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        paint('operator', node.pos, node.end);
        if (node.type === 'Redirect' && node.target) paint(undefined, node.target.pos, node.target.end);
        break;
      case 'Command':
        paint(undefined, node.pos, node.end);
        if (node.name) paint('program', node.name.pos, node.name.end);
        break;
      case 'SingleQuoted':
      case 'DoubleQuoted':
      case 'AnsiCQuoted':
      case 'HereDocBody':
        paint('string', node.pos, node.end);
        break;
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        paint('variable', node.pos, node.end);
        break;
      default:
    }
    forEachChild(node, visit);
  };
  try {
    visit(parseBash(command));
  } catch {
    return []; // nested deeper than the stack
  }

  const spans: Span[] = [];
  for (let start = 0, end = 1; start < kinds.length; start = end++) {
    const kind = kinds[start];
    while (end < kinds.length && kinds[end] === kind) end++;
    if (kind) spans.push({ start, end, kind });
  }
  return spans;
}
