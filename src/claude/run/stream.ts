/** What the lines of `--output-format stream-json` mean for a gated run. */
import { isObject, type JsonObject, listOf, parseObject } from '../json.ts';
import { GATE_MARK } from './gate-hook.ts';

export type StreamEvent =
  | { readonly type: 'began'; readonly tools: readonly string[] }
  | { readonly type: 'gateAnswered'; readonly hasDeferred: boolean; readonly notes: string }
  | { readonly type: 'gateFailed'; readonly reason: string }
  | { readonly type: 'callsEnded'; readonly callIds: readonly string[] }
  | { readonly type: 'denied'; readonly tool: string; readonly isByRule: boolean }
  | { readonly type: 'deferred'; readonly callId: string; readonly denials: readonly unknown[] }
  /** `isModels` is false for a turn in which the model never spoke. */
  | { readonly type: 'turnEnded'; readonly isModels: boolean };

export const DEFERRED = 'tool_deferred';

function gateEvent({ stdout, stderr, outcome, hook_event: event }: JsonObject): StreamEvent | undefined {
  const start = String(stderr).indexOf(GATE_MARK);
  if (start < 0) return undefined;
  const notes = String(stderr)
    .slice(start + GATE_MARK.length)
    .trim();
  // Hooks race for a PermissionRequest, and one that is cancelled has only lost.
  if (outcome === 'cancelled')
    return event === 'PermissionRequest' ? undefined : { type: 'gateFailed', reason: 'it timed out or was cancelled' };
  const answer = outcome === 'success' ? parseObject(stdout) : undefined;
  if (!answer) return { type: 'gateFailed', reason: notes || 'it gave no answer' };
  const { hookSpecificOutput: output } = answer;
  return { type: 'gateAnswered', hasDeferred: isObject(output) && output.permissionDecision === 'defer', notes };
}

export function streamEventOf(message: JsonObject): StreamEvent | undefined {
  const { type, subtype, deferred_tool_use: call, message: inner } = message;
  if (type === 'result') {
    // The exit status and is_error of a deferral look like success.
    return message.stop_reason === DEFERRED && isObject(call)
      ? { type: 'deferred', callId: String(call.id), denials: listOf(message.permission_denials) }
      : { type: 'turnEnded', isModels: Boolean(message.stop_reason) };
  }
  if (type === 'user' && isObject(inner)) {
    const results = listOf(inner.content).filter(isObject);
    return {
      type: 'callsEnded',
      callIds: results.flatMap(({ tool_use_id: id }) => (typeof id === 'string' ? id : [])),
    };
  }
  if (subtype === 'init') return { type: 'began', tools: listOf(message.tools).map(String) };
  if (subtype === 'permission_denied')
    return { type: 'denied', tool: String(message.tool_name), isByRule: message.decision_reason_type === 'rule' };
  return subtype === 'hook_response' ? gateEvent(message) : undefined;
}
