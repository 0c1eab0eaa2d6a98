import { isObject, type JsonObject, listOf } from '../json.ts';
import type { OutputStyle } from './arguments.ts';
import { DEFERRED } from './stream.ts';

const isHookEvent = ({ subtype, attachment }: JsonObject): boolean =>
  String(isObject(attachment) ? attachment.type : subtype).startsWith('hook_');

const isAlwaysStreamed = ({ hook_event: event }: JsonObject): boolean => event === 'SessionStart' || event === 'Setup';

function asText({ subtype, result, errors }: JsonObject): string {
  if (typeof result === 'string') return result.endsWith('\n') ? result : `${result}\n`;
  const reasons = listOf(errors).join('\n');
  // Claude Code words these two differently in text than in JSON.
  if (subtype === 'error_max_turns') return `Error: ${reasons.replace('maximum number of', 'max')}`;
  if (subtype === 'error_max_budget_usd')
    return `Error: ${reasons.replace('Reached maximum budget ($', 'Exceeded USD budget (')}`;
  return subtype === 'error_during_execution' ? 'Execution error' : `Error: ${reasons}`;
}

/** Turns the streams of all of a run's starts into what one `claude -p` would have printed. */
export class Printer {
  readonly #style: OutputStyle;
  readonly #write: (text: string) => void;
  readonly #transcript: JsonObject[] = [];
  #result: JsonObject | undefined;

  constructor(style: OutputStyle, write: (text: string) => void) {
    this.#style = style;
    this.#write = write;
  }

  /** `message` is undefined for a line that is not JSON. */
  line(line: string, message: JsonObject | undefined): void {
    const { format, isVerbose, hasHookEvents } = this.#style;
    // Only a resume sends these, and one comes after the result, which scripts take to be the last line.
    if (message?.type === 'command_lifecycle') return;
    if (!message) this.#write(`${line}\n`);
    else if (format === 'stream-json') {
      if (hasHookEvents || !isHookEvent(message) || isAlwaysStreamed(message)) this.#write(`${line}\n`);
    } else if (format === 'json' && isVerbose && !isHookEvent(message)) this.#transcript.push(message);
  }

  result(message: JsonObject, earlierDenials: readonly unknown[]): void {
    this.#result = { ...message, permission_denials: [...earlierDenials, ...listOf(message.permission_denials)] };
    this.line(JSON.stringify(this.#result), this.#result);
  }

  /** Prints the formats that say nothing until the end. */
  finish(): void {
    const { format, isVerbose } = this.#style;
    if (!this.#result || format === 'stream-json') return;
    if (format === 'text') this.#write(asText(this.#result));
    else this.#write(`${JSON.stringify(isVerbose ? this.#transcript : this.#result)}\n`);
  }

  /** Ends with a result that names the run. As text, that is the run's id alone. */
  finishWaiting(ids: { runId: string; requestId: string; sessionId: string }, denials: readonly unknown[]): void {
    const { runId, requestId, sessionId } = ids;
    const shape = { type: 'result', subtype: 'success', is_error: false, stop_reason: DEFERRED };
    const names = { session_id: sessionId, cay_run_id: runId, cay_request_id: requestId };
    this.result({ ...shape, result: runId, ...names }, denials);
    this.finish();
  }
}
