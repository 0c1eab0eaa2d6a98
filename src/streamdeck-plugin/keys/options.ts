import type { Request } from '../../core/model.ts';
import { offerOf, offersOf } from '../../core/offers.ts';
import { type Key, unlit } from '../behaviour.ts';
import type { Label } from '../image/face.ts';
import { answering, approving, type Choice } from './intents.ts';
import { askingOf, questionChoices } from './questions.ts';

const optionFace = (title: string): Label => ({ layout: 'label', tone: 'raised', title });

export function optionsOf(request: Request): Choice[] {
  const asking = askingOf(request);
  if (asking) return questionChoices(asking);
  const ways = offersOf(request, 'approve').map(({ mode, label }) =>
    approving(request, { type: 'approve', mode }, optionFace(label)),
  );
  const replies = (offerOf(request, 'reply')?.quick ?? []).map((text) => ({
    face: optionFace(text),
    press: answering(request, { type: 'reply', text }),
  }));
  return [...ways, ...replies];
}

export const optionKey: Key = ({ request, slot }) => (request && optionsOf(request)[slot]) ?? unlit(String(slot + 1));
