import { inTurn, neighbour } from '../../core/attention.ts';
import type { State } from '../../core/contract.ts';
import type { Request } from '../../core/model.ts';
import { type Behaviour, type Intent, type Key, unlit } from '../behaviour.ts';
import type { Card } from '../image/face.ts';
import { opening, selecting } from './intents.ts';
import { askingOf } from './questions.ts';
import { sessionOf, subjectOf } from './subject.ts';

export const NOTHING_WAITING: Behaviour = unlit('Cay', 'nothing waiting');

function captionOf(request: Request): string {
  const asking = askingOf(request);
  if (!asking) return request.kind === 'plan' ? 'Plan' : request.tool;
  const { questions, picks } = asking;
  return questions.length > 1 ? `Q${picks.question + 1} of ${questions.length}` : 'Question';
}

export function cardOf(state: State, request: Request): Card {
  const queue = inTurn(state.requests);
  const place = queue.findIndex(({ id }) => id === request.id) + 1;
  return {
    layout: 'card',
    tone: request.risks.length > 0 ? 'failed' : 'attention',
    heading: sessionOf(state, request)?.label ?? '',
    body: subjectOf(state, request),
    caption: captionOf(request),
    counter: place > 0 && queue.length > 1 ? `${place} / ${queue.length}` : undefined,
  };
}

/** Undefined when there is no other request to go to. */
export function paging({ requests, currentId }: State, steps: number): Intent | undefined {
  const next = neighbour(requests, currentId, steps);
  return next && next.id !== currentId ? { ...selecting(next), isBrowsing: true } : undefined;
}

export const requestKey: Key = ({ state, request }) => ({
  face: request ? cardOf(state, request) : NOTHING_WAITING.face,
  press: paging(state, 1),
  hold: opening(request),
});
