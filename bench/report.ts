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
  'The spread is the middle half of the rounds, in the terms of the target. "Close" means that the target lies within it.';

interface Terms {
  readonly bound: number;
  readonly score: (figure: number, baseline: number) => number;
  readonly write: (score: number) => string;
}

function termsOf({ target, unit }: Line): Terms {
  if ('more' in target)
    return { bound: target.more, score: (ours, base) => ours - base, write: (score) => `${signed(score)} ${unit}` };
  if ('limit' in target) return { bound: target.limit, score: Math.max, write: (score) => `${rounded(score)} ${unit}` };
  // A baseline that noise has taken to nothing cannot be beaten.
  const score = (ours: number, base: number): number => (base > 0 ? ours / base : Number.POSITIVE_INFINITY);
  return { bound: target.times, score, write: (ratio) => `${rounded(ratio)}×` };
}

export function judge(line: Line): { readonly holds: boolean; readonly text: string } {
  const { what, against, unit, target, share } = line;
  const summary = (rounds: Rounds): number => (share ? quantile(rounds.flat(), share) : median(rounds.flat()));
  const [figure, baseline] = [summary(line.figure), summary(line.baseline)];
  const { bound, score, write } = termsOf(line);
  const byRound = line.figure.map((round, index) =>
    score(summary([round]), summary(line.baseline.slice(index, index + 1))),
  );
  const [low, high] = [quantile(byRound, 0.25), quantile(byRound, 0.75)];
  const holds = score(figure, baseline) <= bound;
  const ratio = baseline > 0 ? `${rounded(figure / baseline)}×` : '–';
  const text = tableLine([
    what,
    `${rounded(figure)} ${unit}`,
    `${rounded(baseline)} ${unit} (${against})`,
    'more' in target ? `${ratio}, ${write(figure - baseline)}` : ratio,
    `${write(low)} to ${write(high)}`,
    `≤ ${write(bound)}`,
    `${holds ? 'yes' : '**no**'}${low <= bound && bound < high ? ', close' : ''}`,
  ]);
  return { holds, text };
}
