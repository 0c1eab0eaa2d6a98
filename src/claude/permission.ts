/** Turns a tool call into what a person reads before allowing it. Every part of the input is shown somewhere. */
import type { BlockSource, Field } from '../core/body.ts';
import type { Ask } from '../core/events.ts';
import { clip, head, oneLine, plural } from '../core/text.ts';
import { mcpNames, subjectOf, type ToolUse } from './tools.ts';

/** Characters of one call that are kept to be shown. */
export const MAX_SHOWN = 4_000_000;
const MAX_SUMMARY = 10_000;

export function summarise(text: string): Pick<Ask, 'summary' | 'isCut'> {
  return { summary: clip(text, MAX_SUMMARY), isCut: text.length > MAX_SUMMARY };
}

export interface Presentation extends Pick<Ask, 'title' | 'summary' | 'isCut'> {
  readonly blocks: readonly BlockSource[];
  /** False when part of what would run cannot be shown. */
  readonly canAllow: boolean;
}

const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

function relativeTo(folder: string | undefined, path: string): string {
  const isInside = folder && path.startsWith(folder) && /[\\/]/.test(path.charAt(folder.length));
  return isInside ? path.slice(folder.length + 1) : path;
}

/** Hands out the fields of an input, and keeps count of what is left to show and of what did not fit. */
class InputReader {
  omitted = 0;
  readonly #unread: Map<string, unknown>;
  #room = MAX_SHOWN;

  constructor({ input }: ToolUse) {
    this.#unread = new Map(Object.entries(input));
  }

  has(...names: string[]): boolean {
    return names.every((name) => typeof this.#unread.get(name) === 'string');
  }

  take(name: string): string {
    const text = asText(this.#unread.get(name) ?? '');
    const kept = this.#room > 0 ? head(text, this.#room) : '';
    this.#unread.delete(name);
    this.#room -= kept.length;
    this.omitted += text.length - kept.length;
    return kept;
  }

  /** A flag that is off says nothing, so it is not shown. */
  takeFlag(name: string): boolean {
    const value = this.#unread.get(name);
    return typeof value === 'boolean' && this.#unread.delete(name) && value;
  }

  takeRest(): Field[] {
    return [...this.#unread].map(([name, value]) => {
      const text = this.take(name);
      return { name, value: value === null ? 'null' : text };
    });
  }
}

function mainContent(
  use: ToolUse,
  reader: InputReader,
  cwd: string | undefined,
): { title: string; blocks: BlockSource[] } {
  const subject = subjectOf(use);
  if (!subject) {
    const mcp = mcpNames(use.tool);
    return { title: mcp ? `Use ${mcp.name} on the MCP server ${mcp.server}` : `Use ${use.tool}`, blocks: [] };
  }

  const value = reader.take(subject.subject);
  const plain: BlockSource = { type: 'code', text: value, spans: [] };
  if (subject.subject === 'command') {
    const blocks: BlockSource[] = [use.tool === 'PowerShell' ? plain : { type: 'shell', text: value }];
    if (reader.takeFlag('dangerouslyDisableSandbox'))
      blocks.push({ type: 'warning', text: 'Runs outside the sandbox.' });
    const description = reader.has('description') ? oneLine(reader.take('description'), 200) : '';
    return { title: description || 'Run a command', blocks };
  }
  if (!subject.isPath) return { title: capitalise(subject.verb).replace(/( for|:)$/, ''), blocks: [plain] };

  const shortPath = relativeTo(cwd, value);
  const title = `${capitalise(subject.verb)} ${clip(shortPath, 200)}`;
  const wholePath = shortPath.length > 200 ? [plain] : [];
  if (use.tool === 'Write' && reader.has('content')) {
    return { title, blocks: [...wholePath, { type: 'write', path: value, content: reader.take('content') }] };
  }
  if (use.tool === 'Edit' && reader.has('old_string', 'new_string')) {
    const edit = { find: reader.take('old_string'), replacement: reader.take('new_string') };
    return {
      title,
      blocks: [...wholePath, { type: 'replace', path: value, ...edit, everywhere: reader.takeFlag('replace_all') }],
    };
  }
  return { title: `${capitalise(subject.verb)} a file`, blocks: [plain] };
}

export function presentPermission(use: ToolUse, cwd: string | undefined): Presentation {
  const reader = new InputReader(use);
  const { title, blocks } = mainContent(use, reader, cwd);
  const fields = reader.takeRest();
  if (fields.length > 0) blocks.push({ type: 'fields', fields });
  if (reader.omitted > 0) {
    const text = `Too large to show whole: the last ${plural(reader.omitted, 'character')} are left out.`;
    blocks.unshift({ type: 'warning', text });
  }

  const subject = subjectOf(use);
  const summary = subject?.value ?? `${use.tool} ${JSON.stringify(use.input)}`;
  return {
    title,
    ...summarise(summary),
    blocks,
    canAllow: reader.omitted === 0 || subject?.isPath === true,
  };
}
