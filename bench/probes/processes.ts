/** What Linux says of a process and all that descend from it. */
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import type { Started } from '../harness.ts';

function familyOf({ child }: Started): number[] {
  if (child.exitCode !== null || child.signalCode) throw new Error('The app has ended.');
  const lines = execFileSync('ps', ['-e', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const from = (parent: number): number[] => [
    parent,
    ...pairs.flatMap(([pid = 0, ppid]) => (ppid === parent ? from(pid) : [])),
  ];
  return from(Number(child.pid));
}

function readFigure(path: string, pattern: RegExp): number {
  try {
    return Number(pattern.exec(readFileSync(path, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0; // it ended after it was listed
  }
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const pssMegabytes = (app: Started): number =>
  sum(familyOf(app).map((pid) => readFigure(`/proc/${pid}/smaps_rollup`, /^Pss:\s+(\d+)/m))) / 1024;

/** By thread, in nanoseconds: a process's own count moves in steps of 10 ms, which is more than the target. */
function runTimes(app: Started): Map<string, number> {
  const paths = globSync(familyOf(app).map((pid) => `/proc/${pid}/task/*/schedstat`));
  return new Map(paths.map((path) => [path, readFigure(path, /^(\d+)/)]));
}

/** Returns a function that gives the percentage of one core used since now. */
export function meterCpu(app: Started): () => number {
  const [before, began] = [runTimes(app), performance.now()];
  return () => {
    const used = sum([...runTimes(app)].map(([path, time]) => Math.max(0, time - (before.get(path) ?? 0))));
    return (100 * used) / 1e6 / (performance.now() - began);
  };
}
