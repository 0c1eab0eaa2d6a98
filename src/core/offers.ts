/** The answers that a request accepts. Surfaces draw their buttons from these, and hold no rules of their own. */
import type { Answer } from './commands.ts';

export const SCOPES = ['session', 'project', 'everywhere'] as const;
export type Scope = (typeof SCOPES)[number];

export const SCOPE_WORDS: Record<Scope, string> = {
  session: 'this session',
  project: 'this project',
  everywhere: 'everywhere',
};

/** One lasting change, such as { verb: "adds", what: "Bash(npm test *)" }. */
export interface Grant {
  readonly verb: string;
  readonly what: string;
}

export interface Question {
  readonly text: string;
  readonly header?: string;
  readonly isMultiple: boolean;
  readonly options: readonly { readonly label: string; readonly description?: string; readonly preview?: string }[];
}

export type Offer = { readonly label: string } & (
  | { readonly type: 'allow' }
  /** One of the ways to approve a plan. The first is the most careful. */
  | { readonly type: 'approve'; readonly mode: string }
  /** The first scope is the default. */
  | { readonly type: 'always'; readonly grants: readonly Grant[]; readonly scopes: readonly [Scope, ...Scope[]] }
  | { readonly type: 'edit' }
  | { readonly type: 'deny'; readonly canStop: boolean }
  | { readonly type: 'choose'; readonly questions: readonly Question[] }
  /** `quick` holds ready replies, and is empty unless the agent's message ends in a question. */
  | { readonly type: 'reply'; readonly quick: readonly string[] }
  | { readonly type: 'terminal' }
);

export type OfferOf<Type extends Offer['type']> = Extract<Offer, { readonly type: Type }>;

interface Offering {
  readonly accepts: readonly Offer[];
}

export function offersOf<Type extends Offer['type']>({ accepts }: Offering, type: Type): OfferOf<Type>[] {
  return accepts.filter((offer): offer is OfferOf<Type> => offer.type === type);
}

export function offerOf<Type extends Offer['type']>(request: Offering, type: Type): OfferOf<Type> | undefined {
  return offersOf(request, type)[0];
}

/** What a plain Allow means for a request, on a hotkey, a key or the command line. */
export function plainAllow(request: Offering): Answer | undefined {
  const approve = offerOf(request, 'approve');
  if (approve) return { type: 'approve', mode: approve.mode };
  return offerOf(request, 'allow') && { type: 'allow' };
}

/** "adds Bash(npm test *), for this project". */
export function describeLasting(request: Offering, scope: Scope): string {
  const grants = offerOf(request, 'always')?.grants ?? [];
  return `${grants.map(({ verb, what }) => `${verb} ${what}`).join(', ')}, for ${SCOPE_WORDS[scope]}`;
}

/** Why the request cannot take this answer; undefined when it can. */
export function objectionTo(answer: Answer, request: Offering): string | undefined {
  if (!offerOf(request, answer.type)) {
    return `That request does not accept "${answer.type}". It accepts: ${[...new Set(request.accepts.map(({ type }) => type))].join(', ')}.`;
  }
  switch (answer.type) {
    case 'approve': {
      const modes = offersOf(request, 'approve').map(({ mode }) => mode);
      return modes.includes(answer.mode) ? undefined : `The mode must be one of: ${modes.join(', ')}.`;
    }
    case 'always': {
      const scopes: readonly Scope[] = offerOf(request, 'always')?.scopes ?? [];
      return scopes.includes(answer.scope) ? undefined : `That change can be kept only for: ${scopes.join(', ')}.`;
    }
    case 'choose': {
      const questions = offerOf(request, 'choose')?.questions ?? [];
      if (answer.answers.length !== questions.length)
        return `Give one answer for each question: there are ${questions.length}.`;
      const isAmiss = (chosen: string[], index: number): boolean =>
        chosen.length === 0 ||
        chosen.some((text) => !text.trim()) ||
        (chosen.length > 1 && !questions[index]?.isMultiple);
      const amiss = answer.answers.findIndex(isAmiss);
      return amiss < 0
        ? undefined
        : `Question ${amiss + 1} needs ${questions[amiss]?.isMultiple ? 'an' : 'exactly one'} answer.`;
    }
    case 'edit':
      return answer.command.trim() ? undefined : 'The edited command is empty.';
    case 'reply':
      return answer.text.trim() ? undefined : 'The reply is empty.';
    default:
      return undefined;
  }
}
