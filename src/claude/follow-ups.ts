/** What Claude Code does not do by itself after an answer, said in the response to a later event. */
import type { Payload } from './payload.ts';

export function commandThatRan({
  hook_event_name: event,
  tool_name: tool,
  tool_input: input,
}: Payload): string | undefined {
  const hasRun = (event === 'PostToolUse' || event === 'PostToolUseFailure') && tool === 'Bash';
  return hasRun && typeof input?.command === 'string' ? input.command : undefined;
}

/** The model's history keeps the command that it wrote, and nothing else tells it of an edit. */
export function tellOfEdit({ hook_event_name: hookEventName }: Payload, command: string): string {
  const additionalContext = `The user edited this command before allowing it. What really ran was:\n${command}`;
  return JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } });
}

export const isPlanApproved = ({ hook_event_name: event, tool_name: tool }: Payload): boolean =>
  event === 'PostToolUse' && tool === 'ExitPlanMode';
