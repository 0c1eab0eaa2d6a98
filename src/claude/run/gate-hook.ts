/** What Claude Code asks of the gate, and how the gate answers. */
import type { JsonObject } from '../json.ts';
import { parsePayload } from '../payload.ts';
import { quoteForSh } from '../settings/relay-commands.ts';
import { subjectOf, type ToolUse } from '../tools.ts';

/** The gate's first line on stderr. Hook events do not say which hook they are about, so this does. */
export const GATE_MARK = 'cay gate\n';

const TIMEOUT_SECONDS = 20;
/** The gate gives up first, since older versions of Claude Code take a timeout for consent. */
export const GATE_PATIENCE_MS = (TIMEOUT_SECONDS - 5) * 1000;
export const BLOCKING_EXIT_CODE = 2;

export function gateHook(program: readonly string[]): JsonObject {
  const run = `ELECTRON_RUN_AS_NODE=1 NODE_OPTIONS= ${program.map(quoteForSh).join(' ')}`;
  return {
    type: 'command',
    command: `echo ${GATE_MARK.trim()} >&2; out=$(${run}) && [ -n "$out" ] && printf %s "$out" || exit ${BLOCKING_EXIT_CODE}`,
    timeout: TIMEOUT_SECONDS,
    onFailure: 'block',
  };
}

export interface GatedCall extends ToolUse {
  /** `before` can be deferred. `permission` follows it because of the ask rule, and has no `callId`. */
  readonly type: 'before' | 'permission';
  readonly callId: string;
  readonly sessionId: string;
  readonly cwd: string;
  /** Why no answer of a person's could reach this call. */
  readonly obstacle: string | undefined;
}

export type GateEvent = GatedCall | { readonly type: 'trial' } | { readonly type: 'prompt'; readonly text: string };

export function parseGateEvent(body: string): GateEvent {
  const payload = parsePayload(body);
  const { hook_event_name: event, tool_name: tool, tool_input: input, tool_use_id: callId = '', cwd } = payload;
  if (event === 'SessionStart') return { type: 'trial' };
  if (event === 'UserPromptSubmit') return { type: 'prompt', text: payload.prompt ?? '' };
  const type = event === 'PermissionRequest' ? 'permission' : event === 'PreToolUse' && callId ? 'before' : undefined;
  if (!type || !tool || !input || !cwd) throw new Error(`the ${event} event does not describe a call`);
  const obstacle = payload.agent_id
    ? 'it needs approval, and a call inside a subagent cannot wait for that. Make it from the main conversation'
    : payload.permission_mode === 'dontAsk'
      ? 'it needs approval, which the permission mode dontAsk rules out'
      : undefined;
  return { type, tool, input, callId, sessionId: payload.session_id, cwd, obstacle };
}

/**
 * A resumed session's shell is back in the first folder, wherever the model had taken it. This is the input that does
 * in `cwd` what was asked for in `asked.cwd`; undefined when there is none.
 */
export function inputFrom(cwd: string, asked: ToolUse & { readonly cwd: string }): JsonObject | undefined {
  const subject = subjectOf(asked);
  if (cwd === asked.cwd || subject?.subject !== 'command') return asked.input;
  if (asked.tool !== 'Bash') return undefined;
  return { ...asked.input, command: `cd ${quoteForSh(asked.cwd)} || exit 1\n${subject.value}` };
}

export type Verdict =
  | { readonly type: 'pass' }
  | { readonly type: 'defer' }
  /** `news` is what the model missed while the call waited. */
  | { readonly type: 'allow'; readonly input?: JsonObject; readonly news?: string }
  | { readonly type: 'deny'; readonly reason: string; readonly news?: string };

export function encodeVerdict({ type: event }: GateEvent, verdict: Verdict): string {
  if (verdict.type === 'pass') return '{}';
  const reason = verdict.type === 'deny' ? verdict.reason : undefined;
  if (event === 'prompt') return JSON.stringify({ decision: 'block', reason });
  const hookSpecificOutput =
    event === 'permission'
      ? {
          hookEventName: 'PermissionRequest',
          decision: { behavior: verdict.type === 'allow' ? 'allow' : 'deny', message: reason },
        }
      : {
          hookEventName: 'PreToolUse',
          permissionDecision: verdict.type,
          permissionDecisionReason: reason,
          updatedInput: verdict.type === 'allow' ? verdict.input : undefined,
          additionalContext: verdict.type === 'defer' ? undefined : verdict.news,
        };
  return JSON.stringify({ hookSpecificOutput });
}
