import type { Question } from './offers.ts';

/** How far a person has got with a request's questions. It lives in the store, so that every surface agrees. */
export interface Picks {
  /** The question on show. */
  readonly question: number;
  /** The labels picked, for each question. */
  readonly labels: readonly (readonly string[])[];
}

export const noPicks = (questions: readonly Question[]): Picks => ({ question: 0, labels: questions.map(() => []) });

/** Shows a question and, given an option, picks it: instead of the others, or beside them. Picking it again drops it. */
export function pick(
  questions: readonly Question[],
  picks: Picks,
  question: number,
  option: number | undefined,
): Picks {
  const asked = questions[question];
  if (!asked) throw new Error('That request has no such question.');
  if (option === undefined) return { ...picks, question };
  const label = asked.options[option]?.label;
  if (label === undefined) throw new Error('That question has no such option.');

  const before = picks.labels[question] ?? [];
  const isPicked = (other: string): boolean =>
    other === label ? !before.includes(label) : asked.isMultiple && before.includes(other);
  const after = asked.options.map((each) => each.label).filter(isPicked);
  return { question, labels: picks.labels.map((labels, index) => (index === question ? after : labels)) };
}
