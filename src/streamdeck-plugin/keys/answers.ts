import type { State } from '../../core/contract.ts';
import type { Request } from '../../core/model.ts';
import { offerOf, plainAllow, SCOPE_WORDS } from '../../core/offers.ts';
import { type Key, unlit } from '../behaviour.ts';
import { answering, approving, type Choice } from './intents.ts';
import { askingOf, confirmation } from './questions.ts';
import { subjectOf } from './subject.ts';

export function allowChoice(state: State, request: Request): Choice | undefined {
  const asking = askingOf(request);
  if (asking) return confirmation(asking);
  const answer = plainAllow(request);
  if (!answer) return undefined;
  const way = offerOf(request, 'approve');
  const words = way
    ? { title: 'Approve', detail: way.label }
    : { title: offerOf(request, 'allow')?.label ?? 'Allow', detail: subjectOf(state, request) };
  return approving(request, answer, { layout: 'label', tone: 'allow', ...words });
}

export const allowKey: Key = ({ state, request }) => (request && allowChoice(state, request)) ?? unlit('Allow');

/** "npm test *" for "Bash(npm test *)": a key has no room to name the request's own tool again. */
function shortRule(what: string, { tool }: Request): string {
  const inner = what.startsWith(`${tool}(`) && what.endsWith(')') ? what.slice(tool.length + 1, -1) : '';
  return inner.length > 1 ? inner : what;
}

export const alwaysKey: Key = ({ request }) => {
  const offer = request && offerOf(request, 'always');
  if (!offer) return unlit('Always');
  const { label, grants, scopes } = offer;
  // The count comes first, where no cut can hide it.
  const count = grants.length > 1 ? `${grants.length} changes: ` : '';
  const detail = { text: count + grants.map(({ what }) => shortRule(what, request)).join(', '), isCode: true };
  const face = { layout: 'label', tone: 'raised', title: label, detail, note: SCOPE_WORDS[scopes[0]] } as const;
  return approving(request, { type: 'always', scope: scopes[0] }, face);
};

export const denyKey: Key = ({ request }) => {
  const offer = request && offerOf(request, 'deny');
  if (!offer) return unlit('Deny');
  return {
    face: { layout: 'label', tone: 'deny', title: offer.label, note: offer.canStop ? 'hold to stop' : undefined },
    press: answering(request, { type: 'deny' }),
    hold: offer.canStop ? answering(request, { type: 'deny', stop: true }) : undefined,
  };
};
