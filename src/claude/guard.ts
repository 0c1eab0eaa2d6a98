/** PreToolUse: what a call would do, and the answers that make Claude Code ask about it or stop. */

import type { Action } from '../core/risk/risk.ts';
import type { Payload } from './payload.ts';
import { subjectOf, type ToolUse } from './tools.ts';

/** They change nothing outside the conversation. A subagent's own calls are guarded as they come. */
const READ_ONLY_TOOLS = new Set([
  'Read',
  'Glob',
  'Grep',
  'LSP',
  'WebFetch',
  'WebSearch',
  'ToolSearch',
  'Skill',
  'Agent',
  'AskUserQuestion',
  'EnterPlanMode',
  'ExitPlanMode',
  'TodoWrite',
  'TaskCreate',
  'TaskUpdate',
  'TaskGet',
  'TaskList',
  'TaskOutput',
  'ListMcpResourcesTool',
  'ReadMcpResourceTool',
  'CronList',
]);

export function callAboutToStart({
  hook_event_name: event,
  tool_name: tool = '',
  tool_input: input = {},
}: Payload): ToolUse | undefined {
  return event === 'PreToolUse' ? { tool, input } : undefined;
}

export const isReadOnlyTool = ({ tool }: ToolUse): boolean => READ_ONLY_TOOLS.has(tool);

/** What can be checked for risks: the command or the path. */
export function actionOf(use: ToolUse): Action | undefined {
  const subject = subjectOf(use);
  if (subject?.subject === 'command')
    return { type: use.tool === 'PowerShell' ? 'powershell' : 'shell', text: subject.value };
  if (subject?.isPath) return { type: use.tool === 'Read' ? 'read' : 'write', text: subject.value };
  return use.tool === 'Grep' && typeof use.input.path === 'string' ? { type: 'read', text: use.input.path } : undefined;
}

const decide = (permissionDecision: string, permissionDecisionReason: string): object => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
});

/** It raises the ordinary dialog and PermissionRequest in every mode, over an allow rule but never over a deny rule. */
export const askAbout = (reason: string): string => JSON.stringify(decide('ask', `Cay's guard: ${reason}`));

/** `continue: false` alone would end the turn only after running this call. */
export const STOP_TURN = JSON.stringify({
  continue: false,
  stopReason: 'Stopped from Cay.',
  ...decide('deny', 'Stopped from Cay.'),
});
