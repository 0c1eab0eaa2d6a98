import type { Answer } from '../../core/commands.ts';
import type { Request } from '../../core/model.ts';
import type { Behaviour, Intent } from '../behaviour.ts';
import type { Label } from '../image/face.ts';

/** A key that offers one answer. The dial offers the same ones, a turn apart. */
export interface Choice extends Behaviour {
  readonly face: Label;
}

export function answering({ id }: Request, answer: Answer, acceptsRisks?: true): Intent {
  const name = answer.type === 'deny' && answer.stop ? 'deny and stop' : answer.type;
  return { name, requestId: id, commands: [{ type: 'answer', id, answer, acceptsRisks }] };
}

/** Any way of saying yes. To a risky request it is red, and takes a hold. */
export function approving(request: Request, answer: Answer, face: Label): Choice {
  if (request.risks.length === 0) return { face, press: answering(request, answer) };
  const title = answer.type === 'allow' ? 'Hold to allow' : `Hold: ${face.title}`;
  return { face: { ...face, tone: 'risky', title }, hold: answering(request, answer, true) };
}

export const selecting = ({ id }: Request): Intent => ({
  name: 'select',
  requestId: id,
  commands: [{ type: 'select', id }],
});

export function opening(request: Request | undefined): Intent {
  const select = request ? selecting(request).commands : [];
  return { name: 'open', requestId: request?.id, commands: [...select, { type: 'show' }] };
}
