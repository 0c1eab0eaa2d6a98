/** From the words on a command line to an answer, and back to words. */

import type { Answer } from '../core/commands.ts';
import type { Request } from '../core/model.ts';
import { describeLasting, offerOf, offersOf, plainAllow, type Question, type Scope } from '../core/offers.ts';
import { shortId } from '../core/text.ts';

export interface AllowOptions {
  readonly always?: boolean;
  readonly scope?: Scope;
  readonly mode?: string;
  readonly command?: string;
}

/** The commands that answer a request. */
export function waysToAnswer(request: Request): string[] {
  const id = shortId(request.id);
  const always = offerOf(request, 'always');
  const modes = offersOf(request, 'approve').map(({ mode }) => mode);
  return [
    offerOf(request, 'allow') && `cay allow ${id}${request.risks.length > 0 ? ' --risky' : ''}`,
    always && `cay allow ${id} --always  (${describeLasting(request, always.scopes[0])})`,
    offerOf(request, 'edit') && `cay allow ${id} --command EDITED`,
    modes.length > 0 && `cay allow ${id} [--mode ${modes.join('|')}]`,
    offerOf(request, 'choose') && `cay answer ${id} ANSWER...`,
    offerOf(request, 'reply') && `cay reply ${id} TEXT`,
    offerOf(request, 'deny') && `cay deny ${id} [--message TEXT] [--stop]`,
  ].filter((way) => typeof way === 'string');
}

export function allowAnswer(request: Request, { always, scope, mode, command }: AllowOptions): Answer {
  if (command !== undefined) return { type: 'edit', command };
  if (mode !== undefined) return { type: 'approve', mode };
  if (always || scope) return { type: 'always', scope: scope ?? offerOf(request, 'always')?.scopes[0] ?? 'session' };
  return plainAllow(request) ?? { type: 'allow' };
}

/** Labels joined by commas, where a label may itself hold one. Anything else is the person's own words. */
function chosenIn(text: string, { options, isMultiple }: Question): string[] {
  const labelFor = (words: string): string | undefined => {
    const bare = words.trim().replace(/^"(.*)"$/s, '$1');
    return (
      options.find(({ label }) => label === bare) ??
      options.find(({ label }) => label.toLowerCase() === bare.toLowerCase())
    )?.label;
  };
  if (!isMultiple) return [labelFor(text) ?? text];

  const longest = Math.max(1, ...options.map(({ label }) => label.split(',').length));
  const pieces = text.split(',');
  const [labels, own] = [new Set<string>(), new Array<string>()];
  for (let start = 0; start < pieces.length; ) {
    let length = longest;
    while (length > 1 && !labelFor(pieces.slice(start, start + length).join(','))) length--;
    const words = pieces.slice(start, (start += length)).join(',');
    const label = labelFor(words);
    if (label) labels.add(label);
    else own.push(words);
  }
  return [...labels, own.join(',').trim()].filter(Boolean);
}

export function chooseAnswer(request: Request, texts: readonly string[]): Answer {
  const questions = offerOf(request, 'choose')?.questions ?? [];
  return {
    type: 'choose',
    answers: texts.map((text, index) => (questions[index] ? chosenIn(text, questions[index]) : [text])),
  };
}

export function describeAnswer(request: Request, answer: Answer): string {
  switch (answer.type) {
    case 'always':
      return `Allowed (${describeLasting(request, answer.scope)})`;
    case 'approve':
      return `Approved (${answer.mode} mode)`;
    case 'edit':
      return 'Allowed as edited';
    case 'allow':
      return 'Allowed';
    case 'deny':
      return 'Denied';
    default:
      return 'Answered';
  }
}
