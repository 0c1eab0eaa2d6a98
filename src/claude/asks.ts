import type { BlockSource } from '../core/body.ts';
import type { Answer } from '../core/commands.ts';
import type { Ask } from '../core/events.ts';
import type { Offer } from '../core/model.ts';
import type { Payload } from './payload.ts';
import { presentPermission } from './permission.ts';
import type { Fingerprint } from './reports.ts';
import { waitingStep } from './tools.ts';

export interface Question {
  readonly ask: Ask;
  readonly blocks: readonly BlockSource[];
}

/** A bare allow is ignored for these. */
const LEFT_TO_THE_TERMINAL = new Set(['AskUserQuestion', 'ExitPlanMode']);

export const isAsk = (payload: Payload): boolean => payload.hook_event_name === 'PermissionRequest';

/** Throws when the request does not say what it is about. */
export function askOf(payload: Payload, fingerprint: Fingerprint): Question | undefined {
  const { tool_name: tool, tool_input: input } = payload;
  if (!tool || !input) throw new Error('the request has no tool_name or no tool_input');
  if (LEFT_TO_THE_TERMINAL.has(tool)) return undefined;

  const use = { tool, input };
  const { blocks, canAllow, ...shown } = presentPermission(use, payload.cwd);
  const accepts: Offer[] = [
    ...(canAllow ? [{ type: 'allow', label: 'Allow' } as const] : []),
    { type: 'deny', label: 'Deny' },
    { type: 'terminal', label: 'Answer in the terminal' },
  ];
  return {
    ask: { kind: 'permission', tool, ...shown, accepts, fingerprint: fingerprint(use), step: waitingStep(use) },
    blocks,
  };
}

/** The hook's response body. */
export function encodeAnswer(answer: Answer): string {
  // An allow carries no updatedInput: even unchanged, that leaves an ask rule's dialog waiting.
  const decision =
    answer.type === 'allow'
      ? { behavior: 'allow' }
      : { behavior: 'deny', message: (answer.type === 'deny' && answer.message?.trim()) || 'Denied from Cay.' };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } });
}
