/** PermissionRequest: what is asked, and the response body for each answer. */

import type { BlockSource } from '../core/body.ts';
import type { Answer } from '../core/commands.ts';
import type { Ask } from '../core/events.ts';
import type { Offer } from '../core/offers.ts';
import type { Action } from '../core/risk/risk.ts';
import { oneLine } from '../core/text.ts';
import { alwaysOf } from './always.ts';
import { fingerprint } from './fingerprint.ts';
import { actionOf } from './guard.ts';
import type { JsonObject } from './json.ts';
import type { Payload } from './payload.ts';
import { MAX_SHOWN, presentPermission, summarise } from './permission.ts';
import { answersFor, questionsIn } from './questions.ts';
import { type ToolUse, waitingStep } from './tools.ts';

export interface Asked {
  readonly ask: Ask;
  readonly blocks: readonly BlockSource[];
  /** What can be checked for risks. */
  readonly action?: Action;
  /** A file that the agent reads again once it is approved, and the text that the card shows for it. */
  readonly shownFile?: { readonly path: string; readonly text: string };
  /** For a reply: something still runs, or is scheduled, that could open a dialog. */
  readonly hasBackgroundWork?: boolean;
  /** The hook's response body, for an answer that the request accepts. */
  readonly encode: (answer: Answer) => string;
}

interface Kind extends Pick<Ask, 'kind' | 'title' | 'summary' | 'isCut' | 'accepts'> {
  readonly blocks: readonly BlockSource[];
  readonly shownFile?: Asked['shownFile'];
  readonly denyLabel: string;
  readonly denial: (reason: string | undefined) => string;
  /** What an allow carries. Undefined for an answer that is no kind of allow here. */
  readonly allowing: (answer: Answer) => JsonObject | undefined;
}

const PLAN_MODES: readonly Offer[] = [
  { type: 'approve', mode: 'default', label: 'Ask before edits' },
  { type: 'approve', mode: 'acceptEdits', label: 'Accept edits' },
  { type: 'approve', mode: 'auto', label: 'Auto mode' },
];

const plainDenial = (reason = 'Denied from Cay.'): string => reason;

function permission(use: ToolUse, { cwd, permission_suggestions: suggestions = [] }: Payload): Kind {
  const { canAllow, ...shown } = presentPermission(use, cwd);
  const always = alwaysOf(suggestions);
  // There are no suggestions under an ask rule, where an edited command would leave the terminal's dialog waiting.
  const editable = use.tool === 'Bash' && canAllow && !shown.isCut && suggestions.length > 0 ? use.input : undefined;
  const accepts: Offer[] = [{ type: 'allow', label: 'Allow' }];
  if (always) accepts.push(always.offer);
  if (editable) accepts.push({ type: 'edit', label: 'Edit' });
  return {
    kind: 'permission',
    ...shown,
    accepts: canAllow ? accepts : [],
    denyLabel: 'Deny',
    denial: plainDenial,
    allowing(answer) {
      if (answer.type === 'edit') return { updatedInput: { ...editable, command: answer.command } };
      if (answer.type === 'always') return { updatedPermissions: always?.updates(answer.scope) };
      // A plain allow carries no updatedInput: even unchanged, that leaves an ask rule's dialog waiting.
      return answer.type === 'allow' ? {} : undefined;
    },
  };
}

function question({ input }: ToolUse): Kind | undefined {
  const questions = questionsIn(input);
  if (!questions || JSON.stringify(input).length > MAX_SHOWN) return undefined;
  return {
    kind: 'question',
    title: oneLine(questions[0]?.text ?? '', 200),
    ...summarise(questions.map(({ text }) => text).join('\n')),
    blocks: [],
    accepts: [{ type: 'choose', label: 'Send', questions }],
    denyLabel: 'Decline',
    denial: (reason = 'The user declined to answer.') => reason,
    allowing: (answer) =>
      answer.type === 'choose'
        ? { updatedInput: { ...input, answers: answersFor(questions, answer.answers) } }
        : undefined,
  };
}

function plan({ input }: ToolUse): Kind | undefined {
  const { plan: text, planFilePath: path } = input;
  if (typeof text !== 'string' || !text.trim() || text.length > MAX_SHOWN) return undefined;
  return {
    kind: 'plan',
    title: 'Review the plan',
    ...summarise(text),
    blocks: [{ type: 'markdown', text }],
    shownFile: typeof path === 'string' ? { path, text } : undefined,
    accepts: PLAN_MODES,
    denyLabel: 'Keep planning',
    denial: (reason) =>
      reason ? `The user wants changes to the plan: ${reason}` : 'The user did not approve the plan.',
    // A bare allow is ignored here: the input has to come back with it.
    allowing: (answer) =>
      answer.type === 'approve'
        ? { updatedInput: input, updatedPermissions: [{ type: 'setMode', mode: answer.mode, destination: 'session' }] }
        : undefined,
  };
}

export const isAsk = (payload: Payload): boolean => payload.hook_event_name === 'PermissionRequest';

/** Undefined for one that is left to the terminal. Throws when the request does not say what it is about. */
export function askOf(payload: Payload): Asked | undefined {
  const { tool_name: tool, tool_input: input } = payload;
  if (!tool || !input) throw new Error('the request has no tool_name or no tool_input');
  const use = { tool, input };
  const kind =
    tool === 'AskUserQuestion' ? question(use) : tool === 'ExitPlanMode' ? plan(use) : permission(use, payload);
  if (!kind) return undefined;

  const { blocks, shownFile, denyLabel, denial, allowing, ...shown } = kind;
  const accepts: Offer[] = [
    ...shown.accepts,
    { type: 'deny', label: denyLabel, canStop: !payload.agent_id },
    { type: 'terminal', label: 'Answer in the terminal' },
  ];
  return {
    ask: { ...shown, tool, accepts, risks: [], fingerprint: fingerprint(use), step: waitingStep(use) },
    blocks,
    shownFile,
    action: actionOf(use),
    encode: encoderFor(denial, allowing),
  };
}

/** Apart from `askOf`, so that a held request does not keep its whole payload alive. */
function encoderFor(denial: Kind['denial'], allowing: Kind['allowing']): Asked['encode'] {
  return (answer) => {
    const allowed = allowing(answer);
    const decision =
      answer.type === 'deny'
        ? {
            behavior: 'deny',
            message: denial(answer.message?.trim() || undefined),
            interrupt: answer.stop || undefined,
          }
        : allowed && { behavior: 'allow', ...allowed };
    return decision ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } }) : '';
  };
}
