import type { State } from '../../core/contract.ts';
import type { Request } from '../../core/model.ts';
import type { Intent, Key } from '../behaviour.ts';
import { allowChoice } from './answers.ts';
import { type Choice, opening } from './intents.ts';
import { optionsOf } from './options.ts';
import { askingOf } from './questions.ts';
import { cardOf, NOTHING_WAITING, paging } from './request.ts';

/** A request's options. Allow is among them only where they cannot answer by themselves. */
function choicesOf(state: State, request: Request): Choice[] {
  const options = optionsOf(request);
  const needsAllow = options.length === 0 || askingOf(request)?.question.isMultiple;
  const allow = needsAllow && allowChoice(state, request);
  return allow ? [...options, allow] : options;
}

/** Turning moves through the current request's choices, and past either end to the request next to it. */
export const dial: Key = ({ state, request, memory: { cursor } }) => {
  const touch = opening(request);
  if (!request) return { ...NOTHING_WAITING, touch };

  const choices = choicesOf(state, request);
  const place = `${request.id} ${request.picks?.question}`;
  const within = (wanted: number): number => Math.max(0, Math.min(wanted, choices.length - 1));
  const index = within(cursor?.place === place ? cursor.index : 0);
  const choice = choices[index];

  function turn(ticks: number): Intent | undefined {
    const target = within(index + ticks);
    if (target === index) return paging(state, choices.length > 1 ? Math.sign(ticks) : ticks);
    return { name: 'turn', commands: [], remember: { cursor: { place, index: target } }, isBrowsing: true };
  }

  const button = choice && {
    tone: choice.face.tone,
    text: choice.face.title,
    hasEarlier: index > 0,
    hasLater: index < choices.length - 1,
  };
  return { face: { ...cardOf(state, request), button }, press: choice?.press, hold: choice?.hold, touch, turn };
};
