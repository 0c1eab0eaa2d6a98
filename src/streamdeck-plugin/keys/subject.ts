import type { State } from '../../core/contract.ts';
import type { Request, Session } from '../../core/model.ts';
import type { Passage } from '../image/text.ts';
import { askingOf } from './questions.ts';

export const sessionOf = ({ sessions }: State, request: Request | undefined): Session | undefined =>
  sessions.find(({ id }) => id === request?.sessionId);

/** What a request is about. Never its title, which for a command is the model's own description. */
export function subjectOf(state: State, request: Request): Passage {
  const { kind, summary, title, isCut } = request;
  const asking = askingOf(request);
  if (asking) return { text: asking.question.text };
  if (kind === 'plan') return { text: summary.replace(/^[#\s]+/, ''), isCut };
  // A turn's question comes last.
  if (kind === 'reply') return isCut ? { text: title, isCut } : { text: summary, keepsEnd: true };

  const cwd = sessionOf(state, request)?.cwd;
  const inside = cwd && summary.startsWith(cwd) && /^[\\/](\S+)$/.exec(summary.slice(cwd.length))?.[1];
  return inside && !isCut && title.endsWith(inside)
    ? { text: inside, isCode: true, keepsEnd: true }
    : { text: summary, isCode: true, isCut };
}
