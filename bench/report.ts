import { median, quantile } from './interleave.ts';

/** At most so many times the baseline, so much more than it, or so much for both. */
export type Target = { readonly times: number } | { readonly more: number } | { readonly limit: number };

/** For each round, its sample or its samples. */
export type Rounds = readonly (number | readonly number[])[];

export interface Line {
  readonly what: string;
  readonly against: string;
  readonly unit: 'ms' | 'MB' | '%';
  readonly figure: Rounds;
  readonly baseline: Rounds;
  readonly target: Target;
  /** The quantile that stands for the samples. The median, unless given. */
  readonly share?: number;
}

const rounded = (value: number): string => String(Number(value.toPrecision(3)));
const signed = (value: number): string => `${value < 0 ? '' : '+'}${rounded(value)}`;
const tableLine = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

const COLUMNS = ['What', 'Figure', 'Baseline', 'Ratio', 'Spread', 'Target', 'Holds'];
export const TABLE_HEAD = [COLUMNS, COLUMNS.map(() => '---')].map(tableLine).join('\n');
export const LEGEND =
  'A ratio is the median of the rounds, each against its own baseline; a p99 is of all rounds together. ' +
  'The spread is the middle half of the rounds, in the terms of the target. "Close" means that the target lies within it.';

interface Terms {
  readonly bound: number;
  readonly score: (figure: number, baseline: number) => number;
  readonly write: (score: number) => string;
}

/** Finite, so that it can be sorted and averaged, even where noise has taken a baseline to nothing. */
const ratioOf = (figure: number, baseline: number): number => figure / Math.max(baseline, 1e-6);

function termsOf({ target, unit }: Line): Terms {
  if ('more' in target)
    return { bound: target.more, score: (ours, base) => ours - base, write: (score) => `${signed(score)} ${unit}` };
  if ('limit' in target) return { bound: target.limit, score: Math.max, write: (score) => `${rounded(score)} ${unit}` };
  return { bound: target.times, score: ratioOf, write: (ratio) => `${rounded(ratio)}×` };
}

export function judge(line: Line): { readonly holds: boolean; readonly text: string } {
  const { what, against, unit, target, share } = line;
  const summary = (rounds: Rounds): number => (share ? quantile(rounds.flat(), share) : median(rounds.flat()));
  const [figure, baseline] = [summary(line.figure), summary(line.baseline)];
  const { bound, score, write } = termsOf(line);
  const byRound = (compare: Terms['score']): number[] =>
    line.figure.map((round, index) => compare(summary([round]), summary(line.baseline.slice(index, index + 1))));
  // One round has too few samples for a tail, and a limit is on the figures themselves.
  const overall = (compare: Terms['score']): number =>
    share || 'limit' in target ? compare(figure, baseline) : median(byRound(compare));
  const [low, high] = [quantile(byRound(score), 0.25), quantile(byRound(score), 0.75)];
  const holds = overall(score) <= bound;
  const ratio = `${rounded(overall(ratioOf))}×`;
  const text = tableLine([
    what,
    `${rounded(figure)} ${unit}`,
    `${rounded(baseline)} ${unit} (${against})`,
    'more' in target ? `${ratio}, ${write(overall(score))}` : ratio,
    `${write(low)} to ${write(high)}`,
    `≤ ${write(bound)}`,
    `${holds ? 'yes' : '**no**'}${low <= bound && bound < high ? ', close' : ''}`,
  ]);
  return { holds, text };
}
