import { isInsideClaudeCode } from '../claude/variables.ts';
import type { Environment } from '../hub/machine/environment.ts';

/** An agent must not answer requests by accident. One that means to can unset the variable: this is no barrier. */
export function refuseInsideClaudeCode({ variables }: Environment): void {
  if (!isInsideClaudeCode(variables)) return;
  throw new Error(
    'Only a person answers requests, and this shell is inside Claude Code. Use the island or another terminal.',
  );
}
