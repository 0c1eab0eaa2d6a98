/** What a person's answer means for a held request. */

import type { Answer } from '../commands.ts';
import type { Outcome, Settlement, Surface } from '../model.ts';
import { describeLasting, objectionTo } from '../offers.ts';
import type { Risk } from '../risk/risk.ts';
import { reasonsOf } from '../risk/risk.ts';
import type { Held } from './request-queue.ts';

const OUTCOMES: Record<Answer['type'], Outcome> = {
  allow: 'allowed',
  always: 'allowed',
  approve: 'allowed',
  edit: 'allowed',
  deny: 'denied',
  choose: 'answered',
  reply: 'answered',
  terminal: 'handed-over',
};

export const risksOfEdit = ({ holder, request }: Held, command: string): readonly Risk[] =>
  holder.assess?.(command) ?? request.risks;

/** Throws when the request does not accept the answer, or when the answer would run what is flagged without saying so. */
export function settlementBy(answer: Answer, held: Held, by: Surface, acceptsRisks: boolean): Settlement {
  const { request } = held;
  const objection = objectionTo(answer, request);
  if (objection) throw new Error(objection);

  const outcome = OUTCOMES[answer.type];
  const risks = answer.type === 'edit' ? risksOfEdit(held, answer.command) : request.risks;
  if (outcome === 'allowed' && risks.length > 0 && !acceptsRisks) {
    const reasons = reasonsOf(risks).join('; ');
    throw new Error(
      `That is flagged: ${reasons}. To allow it all the same, ${by === 'cli' ? 'add --risky' : 'press and hold'}.`,
    );
  }
  return {
    id: request.id,
    outcome,
    by,
    rule: answer.type === 'always' ? describeLasting(request, answer.scope) : undefined,
  };
}
