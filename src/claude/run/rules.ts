/**
 * A gate is a hook and an ask rule that must catch the same calls. Claude Code reads one rule differently in the two
 * places, so each gate is spelt for both.
 */
import type { ToolUse } from '../tools.ts';

/** What makes Claude Code run the gate. */
export interface Trigger {
  readonly if?: string;
  readonly matcher?: string;
  /** A hook's `if` never matches a domain, so the gate itself lets the others by. */
  readonly domain?: string;
  /** A hook's `if` matches every command that is hard to parse, such as a loop. One that never names this is let by. */
  readonly program?: string;
}

export interface Gate {
  readonly tool: string;
  readonly ask: string;
  readonly triggers: readonly Trigger[];
}

const RULE = /^((?:[A-Z*]|mcp__)[\w*-]*)(?:\((.*\S.*)\))?$/s;
const EDITORS = ['Edit', 'Write', 'NotebookEdit'];

const wildcardSource = (pattern: string): string =>
  `^${pattern.replace(/[.+?^${}()|[\]\\]/g, String.raw`\$&`).replaceAll('*', '.*')}$`;

/** A folder as a path rule spells it: two leading slashes, and nothing that could be read as a pattern. */
export function absolutePattern(folder: string): string {
  const posix = /^[a-z]:\\/i.test(folder)
    ? `/${folder.charAt(0).toLowerCase()}${folder.slice(2).replaceAll('\\', '/')}`
    : folder;
  return `/${posix.replace(/\/$/, '').replace(/[[\]*]/g, String.raw`\$&`)}`;
}

/** `Edit(/src/**)` starts at the folder of the file that it is in, so it has to be fixed before it moves to another. */
export function anchorRule(rule: string, folder: string): string {
  return rule.replace(
    /^(Read|Edit|Write|NotebookEdit)\(\/(?!\/)/,
    (_, tool: string) => `${tool}(${absolutePattern(folder)}/`,
  );
}

function wholeTool(tool: string): Gate {
  const isServer = tool.startsWith('mcp__') && !tool.slice('mcp__'.length).includes('__');
  const names = isServer ? `${tool}__*` : tool;
  return { tool, ask: tool, triggers: [names.includes('*') ? { matcher: wildcardSource(names) } : { if: tool }] };
}

/** Throws for a rule that Claude Code would pass over in silence. */
export function gateOf(written: string, cwd: string): Gate {
  const rule = anchorRule(written.trim(), cwd);
  const [, tool, pattern] = RULE.exec(rule) ?? [];
  if (!tool) throw new Error(`"${written}" is not a rule. Give each --gate one, such as Write or 'Bash(git push *)'.`);
  if (pattern === undefined || pattern === '*') return wholeTool(tool);
  if (tool === 'Bash') return { tool, ask: rule, triggers: [{ if: rule, program: /^[\w./-]+/.exec(pattern)?.[0] }] };
  if (tool === 'PowerShell' || tool === 'Read') return { tool, ask: rule, triggers: [{ if: rule }] };
  // As an ask rule, only Edit(path) counts, and it covers every tool that changes a file.
  if (EDITORS.includes(tool))
    return { tool, ask: `Edit(${pattern})`, triggers: EDITORS.map((editor) => ({ if: `${editor}(${pattern})` })) };
  if (tool === 'WebFetch' && pattern.startsWith('domain:'))
    return { tool, ask: rule, triggers: [{ if: tool, domain: pattern.slice('domain:'.length) }] };
  throw new Error(`Claude Code cannot gate only some calls of ${tool} by "${pattern}". Use --gate ${tool}.`);
}

export const triggersOf = (rules: readonly string[], cwd: string): Trigger[] =>
  rules.flatMap((rule) => gateOf(rule, cwd).triggers);

/** True only for a call that cannot be the rule's. Should that be wrong, the ask rule still denies it. */
export function isLetBy({ domain, program }: Trigger, { input }: ToolUse): boolean {
  if (program !== undefined && typeof input.command === 'string')
    return !input.command.replace(/\\\n|['"\\]/g, '').includes(program);
  const host = /^https?:\/\/([\w.-]*\w)\.?(?::\d+)?(?:[/?#]|$)/i.exec(String(input.url))?.[1];
  return domain !== undefined && host !== undefined && !new RegExp(wildcardSource(domain), 'i').test(host);
}

/** The built-in tools that gates name and the run does not have: most likely misspelt. */
export function absentTools(gates: readonly Gate[], offered: readonly string[]): string[] {
  const known = new Set(offered.includes('Task') ? [...offered, 'Agent'] : offered);
  return gates.map(({ tool }) => tool).filter((tool) => !/^mcp__|\*/.test(tool) && !known.has(tool));
}
