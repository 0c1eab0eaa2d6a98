/** Answering a request's questions, one at a time, through the picks that every surface shares. */
import type { Command } from '../../core/commands.ts';
import type { Request } from '../../core/model.ts';
import { offerOf, type Question } from '../../core/offers.ts';
import { noPicks, type Picks, pick } from '../../core/picks.ts';
import type { Intent } from '../behaviour.ts';
import { answering, type Choice } from './intents.ts';

export interface Asking {
  readonly request: Request;
  readonly questions: readonly Question[];
  readonly picks: Picks;
  /** The one on show, and the labels picked for it. */
  readonly question: Question;
  readonly picked: readonly string[];
}

export function askingOf(request: Request): Asking | undefined {
  const questions = offerOf(request, 'choose')?.questions ?? [];
  const picks = request.picks ?? noPicks(questions);
  const question = questions[picks.question];
  return question && { request, questions, picks, question, picked: picks.labels[picks.question] ?? [] };
}

/** The next question; from the last, one that was skipped. Undefined when there is nothing left but to send. */
function following({ question, labels }: Picks): number | undefined {
  if (question + 1 < labels.length) return question + 1;
  const skipped = labels.findIndex((picked) => picked.length === 0);
  return skipped < 0 ? undefined : skipped;
}

function movingOn(request: Request, picks: Picks, first: readonly Command[] = []): Intent {
  const { id } = request;
  const question = following(picks);
  return question === undefined
    ? answering(request, { type: 'choose', answers: picks.labels.map((labels) => [...labels]) })
    : { name: 'next question', requestId: id, commands: [...first, { type: 'pick', id, question }] };
}

export function questionChoices({ request, questions, picks, question, picked }: Asking): Choice[] {
  return question.options.map(({ label }, option) => {
    const isPicked = picked.includes(label);
    const face = { layout: 'label', tone: isPicked ? 'picked' : 'raised', title: label } as const;
    const toggle: Command = { type: 'pick', id: request.id, question: picks.question, option };
    if (question.isMultiple) {
      const press = { name: `toggle option ${option + 1}`, requestId: request.id, commands: [toggle] };
      return { face: { ...face, note: isPicked ? 'picked' : 'pick any' }, press };
    }
    // Picking it a second time would drop it.
    const press = isPicked
      ? movingOn(request, picks)
      : movingOn(request, pick(questions, picks, picks.question, option), [toggle]);
    return { face, press };
  });
}

/** Next or Send, once the question on show has an answer. */
export function confirmation({ request, picks, picked }: Asking): Choice | undefined {
  if (picked.length === 0) return undefined;
  const title = following(picks) === undefined ? 'Send' : 'Next';
  return {
    face: { layout: 'label', tone: 'allow', title, detail: picked.join(', ') },
    press: movingOn(request, picks),
  };
}
