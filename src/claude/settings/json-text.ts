/**
 * Adds and removes members of a JSON text so that each undoes the other to the byte.
 * jsonc-parser's own `modify` reformats the lines around a change, so only its parser is used.
 */
import { type Edit, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

export type { Edit, Node };

const endOf = (node: Node): number => node.offset + node.length;

/** Throws, with the line, on anything that `JSON.parse` would refuse. A byte order mark is fine. */
export function parseStrict(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
  const [error] = errors;
  if (root && !error) return root;
  const line = text.slice(0, error?.offset).split('\n').length;
  const cause = error
    ? printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
    : 'no value';
  throw new Error(`line ${line} is not valid JSON (${cause})`);
}

export const keyOf = (property: Node): string => String(property.children?.[0]?.value);

export const valueOf = (member: Node): Node => (member.type === 'property' ? (member.children?.[1] ?? member) : member);

/** The last one, as `JSON.parse` reads a key that stands twice. */
export function propertyOf(object: Node, key: string): Node | undefined {
  const property = object.type === 'object' ? object.children?.findLast((child) => keyOf(child) === key) : undefined;
  return property && valueOf(property);
}

export const insideOf = (text: string, container: Node): string =>
  text.slice(container.offset + 1, endOf(container) - 1);

export function replaceInside(container: Node, content: string): Edit {
  return { offset: container.offset + 1, length: container.length - 2, content };
}

function spaceBefore(text: string, node: Node): string {
  let start = node.offset;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, node.offset);
}

const lineBreakIn = (space: string): string | undefined => /\r?\n[ \t]*$/.exec(space)?.[0];

/** The file's own indent, which is empty for a file on one line, and its line ending. */
function styleOf(text: string, node: Node): { indent: string; newline: string } {
  if (node.parent) return styleOf(text, node.parent);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const first = node.children?.[0];
  return { newline, indent: first ? (lineBreakIn(spaceBefore(text, first))?.replace(/\r?\n/, '') ?? '') : '  ' };
}

/** Appends members, in the file's own style. A key is given only for an object. */
export function append(
  text: string,
  container: Node,
  members: readonly (readonly [key: string | undefined, value: unknown])[],
): Edit {
  const { indent, newline } = styleOf(text, container);
  const last = container.children?.at(-1);
  const owner = container.parent?.type === 'property' ? container.parent : container;
  const closing = indent && (container.parent ? (lineBreakIn(spaceBefore(text, owner)) ?? '') : newline);
  const lead = last ? (lineBreakIn(spaceBefore(text, last)) ?? '') : closing && closing + indent;

  const written = members.map(([key, value]) => {
    const json = JSON.stringify(value, null, lead && indent).replaceAll('\n', lead);
    return lead + (key === undefined ? json : `${JSON.stringify(key)}:${lead && ' '}${json}`);
  });
  if (last) return { offset: endOf(last), length: 0, content: `,${written.join(',')}` };
  return replaceInside(container, written.join(',') + closing);
}

/** Removes some members, but not all, with the comma and space that `append` would have put before each. */
export function removeMembers(container: Node, doomed: ReadonlySet<Node>): Edit[] {
  const members = container.children ?? [];
  const firstKept = members.findIndex((member) => !doomed.has(member));
  return members.flatMap((member, index) => {
    if (!doomed.has(member)) return [];
    const [start, end] =
      index < firstKept
        ? [member.offset, (members[index + 1] ?? member).offset]
        : [endOf(members[index - 1] ?? member), endOf(member)];
    return { offset: start, length: end - start, content: '' };
  });
}
