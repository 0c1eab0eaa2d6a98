import { writeFileSync } from 'node:fs';
import { timed } from '../interleave.ts';
import { succeeded } from '../programs.ts';
import type { Line } from '../report.ts';
import { compareEach, type Prepare, startPair } from '../sizes.ts';

const RULE_BYTES = 50;

function settingsOf(bytes: number): string {
  const rule = (_: unknown, index: number): string =>
    `Bash(npm run task-${String(index).padStart(7, '0')} -- --watch:*)`;
  return JSON.stringify({ permissions: { allow: Array.from({ length: bytes / RULE_BYTES }, rule) } }, null, 2);
}

const after =
  (before: string, command: string, says: string): Prepare =>
  async ({ world }) => {
    await succeeded(world.cay([before]));
    return () => timed(() => succeeded(world.cay([command]), says));
  };

export async function wideSettings(): Promise<Line[]> {
  const pair = await startPair();
  for (const { world, scale } of pair) {
    await succeeded(world.cay(['disconnect']));
    writeFileSync(world.settingsPath, settingsOf(1_000_000 * scale));
  }
  return compareEach(pair, {
    'a 1 MB settings.json, `cay connect`': after('disconnect', 'connect', 'Connected:'),
    'a 1 MB settings.json, `cay disconnect`': after('connect', 'disconnect', 'Disconnected:'),
  });
}
