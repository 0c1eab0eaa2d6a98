/** What is kept of a finished tool call: a short diff, the end of some output, or a change to the task list. */
import stripAnsi from 'strip-ansi';
import * as z from 'zod/mini';
import type { Task, Trace } from '../core/activity.ts';
import type { DiffLine } from '../core/body.ts';
import { clip, head, oneLine, tail } from '../core/text.ts';
import { isObject, type JsonObject } from './json.ts';
import type { Payload } from './payload.ts';

const MAX_LINES = 60;
const MAX_LINE = 400;
const MAX_OUTPUT = 1500;

const hunks = z.array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) }));
const KINDS = new Map<string, DiffLine['kind']>([
  ['+', 'added'],
  ['-', 'removed'],
  [' ', 'context'],
]);
const STATUSES = new Map<unknown, Task['status']>([
  ['pending', 'pending'],
  ['in_progress', 'doing'],
  ['completed', 'done'],
  ['deleted', 'deleted'],
]);

function editTrace(path: string, { structuredPatch, content }: JsonObject): Trace {
  const patch = hunks.safeParse(structuredPatch).data ?? [];
  const created = patch.length === 0 && typeof content === 'string' ? content : '';
  const kept = head(created, MAX_LINES * MAX_LINE);
  if (kept)
    patch.push({
      oldStart: 1,
      newStart: 1,
      lines: kept
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `+${line}`),
    });

  const lines: DiffLine[] = [];
  const count = { added: 0, removed: 0, context: 0, gap: 0 };
  let isCut = kept !== created;
  for (const hunk of patch) {
    let { oldStart, newStart } = hunk;
    if (lines.length > 0 && lines.length < MAX_LINES) lines.push({ kind: 'gap', text: '' });
    for (const line of hunk.lines) {
      const kind = KINDS.get(line.charAt(0));
      if (!kind) continue;
      count[kind]++;
      if (lines.length < MAX_LINES)
        lines.push({ kind, number: kind === 'removed' ? oldStart : newStart, text: clip(line, MAX_LINE).slice(1) });
      else isCut = true;
      if (kind !== 'added') oldStart++;
      if (kind !== 'removed') newStart++;
    }
  }
  return {
    type: 'edit',
    path: clip(path, MAX_LINE),
    isCut,
    diff: { type: 'diff', lines, added: count.added, removed: count.removed },
  };
}

function taskOf(id: unknown, subject: unknown, status: unknown): Task {
  return {
    id: clip(String(id), 100),
    subject: typeof subject === 'string' ? oneLine(subject, 120) : undefined,
    status: STATUSES.get(status),
  };
}

export function traceOf({
  tool_name: tool,
  tool_input: input = {},
  tool_response: response = {},
  error,
}: Payload): Trace | undefined {
  if ((tool === 'Bash' || tool === 'PowerShell') && typeof input.command === 'string') {
    const output = error ?? [response.stdout, response.stderr].filter((text) => typeof text === 'string').join('\n');
    const lines = stripAnsi(tail(output.trimEnd(), MAX_OUTPUT)).split(/\r?\n/).slice(-10);
    // A progress bar redraws its line after a carriage return.
    return {
      type: 'output',
      command: oneLine(input.command, 200),
      tail: lines.map((line) => line.slice(line.lastIndexOf('\r') + 1)).join('\n'),
    };
  }
  if (error !== undefined) return undefined;
  if ((tool === 'Edit' || tool === 'Write') && typeof input.file_path === 'string')
    return editTrace(input.file_path, response);
  if (tool === 'TodoWrite' && Array.isArray(input.todos)) {
    return {
      type: 'tasks',
      isWholeList: true,
      tasks: input.todos.filter(isObject).map(({ content, status }, index) => taskOf(index, content, status)),
    };
  }
  if (tool === 'TaskCreate' && isObject(response.task))
    return { type: 'tasks', isWholeList: false, tasks: [taskOf(response.task.id, input.subject, 'pending')] };
  if (tool === 'TaskUpdate')
    return { type: 'tasks', isWholeList: false, tasks: [taskOf(input.taskId, input.subject, input.status)] };
  return undefined;
}
