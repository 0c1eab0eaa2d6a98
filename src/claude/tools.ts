/** How each of Claude Code's tools is put into plain words. */
import { baseName, oneLine } from '../core/text.ts';
import type { JsonObject } from './json.ts';

interface Wording {
  readonly verb: string;
  readonly doing: string;
  /** The input field that says what the tool acts on. */
  readonly subject: string;
  readonly isPath?: true;
}

const run: Wording = { verb: 'run', doing: 'Running', subject: 'command' };

const WORDINGS = new Map<string, Wording>([
  ['Bash', run],
  ['PowerShell', run],
  ['Monitor', run],
  ['Read', { verb: 'read', doing: 'Reading', subject: 'file_path', isPath: true }],
  ['Edit', { verb: 'edit', doing: 'Editing', subject: 'file_path', isPath: true }],
  ['Write', { verb: 'write', doing: 'Writing', subject: 'file_path', isPath: true }],
  ['NotebookEdit', { verb: 'edit', doing: 'Editing', subject: 'notebook_path', isPath: true }],
  ['Glob', { verb: 'find', doing: 'Finding', subject: 'pattern' }],
  ['Grep', { verb: 'search for', doing: 'Searching for', subject: 'pattern' }],
  ['WebFetch', { verb: 'fetch', doing: 'Fetching', subject: 'url' }],
  ['WebSearch', { verb: 'search the web for', doing: 'Searching the web for', subject: 'query' }],
  ['Agent', { verb: 'delegate:', doing: 'Delegating:', subject: 'description' }],
  ['Skill', { verb: 'use the skill', doing: 'Using the skill', subject: 'skill' }],
]);

const FIXED_STEPS = new Map([
  ['AskUserQuestion', 'Asking a question'],
  ['ExitPlanMode', 'Presenting a plan'],
  ['EnterPlanMode', 'Planning'],
  ['TodoWrite', 'Updating the task list'],
  ['TaskCreate', 'Updating the task list'],
  ['TaskUpdate', 'Updating the task list'],
]);

export interface ToolUse {
  readonly tool: string;
  readonly input: JsonObject;
}

export interface Subject extends Wording {
  readonly value: string;
}

export function subjectOf({ tool, input }: ToolUse): Subject | undefined {
  const wording = WORDINGS.get(tool);
  const value = wording && input[wording.subject];
  return wording && typeof value === 'string' ? { ...wording, value } : undefined;
}

export function mcpNames(tool: string): { server: string; name: string } | undefined {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  return server && name ? { server, name } : undefined;
}

function brief(use: ToolUse): { verb: string; doing: string; what: string } {
  const subject = subjectOf(use);
  if (subject) return { ...subject, what: oneLine(subject.isPath ? baseName(subject.value) : subject.value, 100) };
  const mcp = mcpNames(use.tool);
  return { verb: 'use', doing: 'Using', what: mcp ? `${mcp.name} (${mcp.server})` : use.tool };
}

/** "Reading nav.css", "Running npm test". */
export function runningStep(use: ToolUse): string {
  const { doing, what } = brief(use);
  return FIXED_STEPS.get(use.tool) ?? `${doing} ${what}`;
}

/** "Wants to run npm test". */
export function waitingStep(use: ToolUse): string {
  const { verb, what } = brief(use);
  return FIXED_STEPS.get(use.tool) ?? `Wants to ${verb} ${what}`;
}
