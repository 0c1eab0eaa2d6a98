/** A noisy machine slows everything for a while, so what is compared takes turns. */

export interface Plan {
  readonly rounds: number;
  /** Rounds that come first and are not counted. */
  readonly warmUps?: number;
}

/** Runs each contender once a round, starting with another each time. Resolves with what each gave, by round. */
export async function interleave<Name extends string, Sample>(
  { rounds, warmUps = 1 }: Plan,
  contenders: Record<Name, () => Promise<Sample>>,
): Promise<Record<Name, Sample[]>> {
  const turns = Object.entries<() => Promise<Sample>>(contenders).map(([name, take]) => ({
    name,
    take,
    samples: new Array<Sample>(),
  }));
  for (let round = 0; round < warmUps + rounds; round++) {
    const first = round % turns.length;
    for (const { take, samples } of [...turns.slice(first), ...turns.slice(0, first)]) {
      const sample = await take();
      if (round >= warmUps) samples.push(sample);
    }
  }
  return Object.fromEntries(turns.map(({ name, samples }) => [name, samples])) as Record<Name, Sample[]>;
}

export async function repeat<Sample>(count: number, take: (index: number) => Promise<Sample>): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (let index = 0; index < count; index++) samples.push(await take(index));
  return samples;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Between the two nearest samples. */
export function quantile(samples: readonly number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const [below = Number.NaN, above = below] = sorted.slice(Math.floor(at));
  return below + (above - below) * (at % 1);
}

export const median = (samples: readonly number[]): number => quantile(samples, 0.5);
