/**
 * Replies at the end of a turn. The waiter is an asyncRewake Stop hook: what it prints wakes the model. Claude Code
 * labels that text as not being user input. The label is a safeguard, and nothing here works around it.
 */

import { clip, revealProse } from '../core/text.ts';
import type { Asked } from './asks.ts';
import type { Payload } from './payload.ts';
import { MAX_SHOWN, summarise } from './permission.ts';
import { pastesOf } from './terminal-screen.ts';

const INTRODUCTION = 'The user replied from Cay:';

/** Closing Markdown, brackets, quotes and emoji may follow the question mark. */
const endsInQuestion = (text: string): boolean =>
  /[?？؟][\s*_`"'”’)）」\]\p{Extended_Pictographic}]*$/u.test(text.slice(-40).replaceAll('\uFE0F', ''));

/** A long message scrolls, and the question that Yes and No answer must stay in sight. */
function splitOffQuestion(text: string): string[] {
  const ending = text.slice(-400);
  const start = Math.max(ending.lastIndexOf('\n\n'), 0) || Math.max(ending.lastIndexOf('. ') + 1, 0);
  const at = text.length - ending.length + start;
  return text.length > 400 && start > 0 ? [text.slice(0, at), text.slice(at).trim()] : [text];
}

export function replyAskOf({
  last_assistant_message: message = '',
  background_tasks: tasks,
  session_crons: crons,
}: Payload): Asked {
  const text = clip(message.trim(), MAX_SHOWN);
  const quick = endsInQuestion(text) ? ['Yes', 'No'] : [];
  const accepts = [
    { type: 'reply', label: 'Send', quick },
    { type: 'terminal', label: 'Dismiss' },
  ] as const;
  return {
    ask: {
      kind: 'reply',
      tool: 'Reply',
      title: quick.length > 0 ? 'Claude asks' : 'Claude has finished',
      ...summarise(text),
      accepts,
      risks: [],
      fingerprint: '',
      step: '',
    },
    blocks: (quick.length > 0 ? splitOffQuestion(text) : [text])
      .filter(Boolean)
      .map((part) => ({ type: 'markdown', text: part })),
    // A version that does not say is taken to have some.
    hasBackgroundWork: tasks?.length !== 0 || crons?.length !== 0,
    encode: (answer) => (answer.type === 'reply' ? `${INTRODUCTION} ${answer.text}` : ''),
  };
}

export const isWakeByReply = ({ hook_event_name: event, prompt = '' }: Payload): boolean =>
  event === 'UserPromptSubmit' && prompt.startsWith('<task-notification>') && prompt.includes(INTRODUCTION);

/** The answer to the UserPromptSubmit of a wake. Without it the terminal shows only "Stop hook feedback". */
export const showReplyInTerminal = (text: string): string =>
  JSON.stringify({ systemMessage: `You replied from Cay: ${revealProse(text)}` });

export function isTypedReply({ hook_event_name: event, prompt = '' }: Payload, text: string): boolean {
  const essence = (words: string): string => words.replace(/\s/g, '');
  const typed = event === 'UserPromptSubmit' ? pastesOf(text)?.join('') : undefined;
  return typed !== undefined && essence(prompt) === essence(typed);
}
