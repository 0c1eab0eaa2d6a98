import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timed } from '../interleave.ts';
import { succeeded } from '../programs.ts';
import type { Line } from '../report.ts';
import { compareEach, type Prepare, startPair } from '../sizes.ts';

const DAYS = 20;
const DAY_MS = 86_400_000;
/** Only the oldest entry has it, so a search reads them all. */
const RARE = 'needle';
const COMMON = 'npm test';

function writeHistory(folder: string, count: number): void {
  mkdirSync(folder, { recursive: true });
  for (let age = 0; age < DAYS; age++) {
    const at = new Date(Date.now() - age * DAY_MS).toISOString();
    const lines = Array.from({ length: count / DAYS }, (_, index) => {
      const what = age === DAYS - 1 && index === 0 ? `echo ${RARE}` : `${COMMON} -- src/part${index}.test.ts`;
      const asked = { kind: 'permission', tool: 'Bash', what, risks: [] };
      const settled = { outcome: 'allowed', by: 'island', waitedMs: 1200 };
      const id = `${age}a${index}`.padStart(24, '0');
      return `${JSON.stringify({ version: 1, id, at, project: `project-${index % 20}`, ...asked, ...settled })}\n`;
    });
    writeFileSync(join(folder, `${at.slice(0, 10)}.jsonl`), lines.join(''));
  }
}

const byCommand =
  (words: string[], finds: string): Prepare =>
  async ({ world }) =>
  () =>
    timed(() => succeeded(world.cay(['history', ...words, '--json']), finds));

const byHub =
  (search: string, finds: string): Prepare =>
  async ({ world }) =>
  () =>
    timed(async () => {
      const found: unknown = await world.client.call({ type: 'history', search, limit: 100 });
      if (!JSON.stringify(found).includes(finds)) throw new Error(`The hub did not find "${finds}".`);
    });

export async function wideHistory(): Promise<Line[]> {
  const pair = await startPair();
  for (const { world, scale } of pair) writeHistory(join(world.folder, 'history'), 100_000 * scale);
  return compareEach(pair, {
    '100,000 history entries, `cay history`': byCommand([], COMMON),
    '100,000 history entries, `cay history WORD`': byCommand([RARE], RARE),
    '100,000 history entries, the newest from the hub': byHub('', COMMON),
    '100,000 history entries, a search by the hub': byHub(RARE, RARE),
  });
}
