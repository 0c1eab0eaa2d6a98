import type { EndedCall, Report } from '../core/events.ts';
import { oneLine } from '../core/text.ts';
import { fingerprint } from './fingerprint.ts';
import type { Payload } from './payload.ts';
import { runningStep, type ToolUse, waitingStep } from './tools.ts';
import { traceOf } from './traces.ts';

type CallFields = Pick<Payload, 'tool_name' | 'tool_input' | 'tool_use_id'>;

const FAILURES = new Map([
  ['rate_limit', 'rate limit'],
  ['overloaded', 'the API is overloaded'],
  ['authentication_failed', 'not signed in'],
  ['billing_error', 'billing problem'],
  ['max_output_tokens', 'output limit'],
]);

const DIALOG_NOTIFICATIONS = new Set(['permission_prompt', 'elicitation_dialog', 'agent_needs_input']);

const toolUseIn = ({ tool_name = 'a tool', tool_input = {} }: CallFields): ToolUse => ({
  tool: tool_name,
  input: tool_input,
});

function endedCalls(calls: readonly CallFields[]): EndedCall[] {
  return calls.flatMap((call) =>
    call.tool_use_id ? { id: call.tool_use_id, fingerprint: () => fingerprint(toolUseIn(call)) } : [],
  );
}

/** What an event that needs no answer means. Undefined for events that Cay does not know. */
export function reportOf(payload: Payload): Report | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { type: 'started' };
    case 'SessionEnd':
      return { type: 'ended' };
    case 'UserPromptSubmit': {
      const { prompt } = payload;
      const isTyped = prompt !== undefined && !prompt.startsWith('<task-notification>');
      return { type: 'prompted', prompt: isTyped ? oneLine(prompt, 500) : undefined };
    }
    case 'PreToolUse': {
      if (!payload.tool_use_id) return { type: 'prompted' };
      const use = toolUseIn(payload);
      const call = { id: payload.tool_use_id, tool: use.tool, fingerprint: fingerprint(use), step: runningStep(use) };
      return { type: 'callStarted', call };
    }
    case 'PermissionRequest': // one that is left to the terminal
      return { type: 'dialogOpened', step: waitingStep(toolUseIn(payload)) };
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { type: 'callsEnded', calls: endedCalls([payload]), ran: true, trace: traceOf(payload) };
    case 'PostToolBatch':
      return { type: 'callsEnded', calls: endedCalls(payload.tool_calls ?? []), ran: false };
    case 'Notification':
      if (DIALOG_NOTIFICATIONS.has(payload.notification_type ?? '')) {
        return { type: 'dialogOpened', step: oneLine(payload.message ?? 'Waiting in the terminal', 120) };
      }
      return { type: payload.notification_type === 'idle_prompt' ? 'idleAtPrompt' : 'started' };
    case 'Stop': {
      const runningSubagents = (payload.background_tasks ?? []).flatMap(({ id, type, status, agent_type }) =>
        id && type === 'subagent' && status === 'running' ? { id, type: agent_type ?? 'subagent' } : [],
      );
      return { type: 'turnEnded', runningSubagents };
    }
    case 'StopFailure':
      return {
        type: 'turnFailed',
        reason: FAILURES.get(payload.error ?? '') ?? oneLine(payload.last_assistant_message ?? 'API error', 200),
      };
    case 'Interrupt':
      return { type: 'interrupted' };
    case 'SubagentStart':
      return { type: 'subagentStarted' };
    case 'SubagentStop':
      return { type: 'subagentEnded' };
    case 'PreCompact':
      return { type: 'compacting' };
    case 'PostCompact':
      return { type: 'compacted', turnGoesOn: payload.trigger !== 'manual' };
    default:
      return undefined;
  }
}
