/** The same work at the usual size and at ten times that, each in a Cay of its own. */
import { interleave, median } from './interleave.ts';
import { type Watched, watchStalls, withStalls } from './probes/stalls.ts';
import { type Island, startIsland } from './programs.ts';
import type { Line } from './report.ts';

const FREEZE_MS = 100;

export interface Sized extends Island {
  readonly scale: number;
}

export type Pair = readonly [usual: Sized, tenfold: Sized];

/** Does what should not be timed, and gives the work. That resolves with its own time. */
export type Prepare = (sized: Sized) => Promise<() => Promise<number>>;

export async function startPair(open: () => Promise<Island> = startIsland): Promise<Pair> {
  async function at(scale: number): Promise<Sized> {
    const island = await open();
    await watchStalls(island.page);
    return { ...island, scale };
  }
  return [await at(1), await at(10)];
}

/** How the time grows, and the longest stall of the page or the hub: of the worse, or of both if both freeze. */
async function compareSizes(what: string, [small, large]: Pair, prepare: Prepare): Promise<Line[]> {
  const round = (sized: Sized) => async () => withStalls(sized, await prepare(sized));
  const { usual, tenfold } = await interleave(
    { rounds: 3, warmUps: 0 },
    { usual: round(small), tenfold: round(large) },
  );
  const of = (part: keyof Watched): { figure: number[]; baseline: number[] } => ({
    figure: tenfold.map((watched) => watched[part]),
    baseline: usual.map((watched) => watched[part]),
  });
  const worst = (part: keyof Watched): number => Math.max(...Object.values(of(part)).map(median));
  const least = Math.min(FREEZE_MS, Math.max(worst('page'), worst('hub')));
  const threads = (['page', 'hub'] as const).filter((thread) => worst(thread) >= least);
  const line = { against: 'usual size', unit: 'ms' } as const;
  return [
    { ...line, what: `10 × ${what}: time`, ...of('time'), target: { times: 10 } },
    ...threads.map((thread) => ({
      ...line,
      what: `10 × ${what}: longest task (${thread})`,
      ...of(thread),
      target: { limit: FREEZE_MS },
    })),
  ];
}

export async function compareEach(pair: Pair, cases: Record<string, Prepare>): Promise<Line[]> {
  const lines: Line[] = [];
  for (const [what, prepare] of Object.entries(cases)) lines.push(...(await compareSizes(what, pair, prepare)));
  return lines;
}
