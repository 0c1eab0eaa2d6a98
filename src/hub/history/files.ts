/** History is one JSON Lines file a day, so that the newest opens at once and retention is deleting files. */

import { open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { DAY_MS } from '../../core/clock.ts';
import { HISTORY_VERSION, type HistoryEntry, matchesSearch } from '../../core/history.ts';

const NEWLINE = 0x0a;
/** A search lets hooks in after this many lines. */
const LINES_PER_TURN = 2000;

const fileFor = (isoDate: string): string => `${isoDate.slice(0, 10)}.jsonl`;

async function daysNewestFirst(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name))
    .sort()
    .reverse();
}

export async function appendEntry(folder: string, entry: HistoryEntry): Promise<void> {
  const file = await open(join(folder, fileFor(entry.at)), 'a+', 0o600);
  try {
    // A line torn by a crash must not take the next one with it.
    const { size } = await file.stat();
    const isTorn = size > 0 && (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer[0] !== NEWLINE;
    await file.appendFile(`${isTorn ? '\n' : ''}${JSON.stringify(entry)}\n`);
  } finally {
    await file.close();
  }
}

function parseEntry(line: string): HistoryEntry | undefined {
  try {
    const entry: HistoryEntry = JSON.parse(line.trim());
    return entry.version === HISTORY_VERSION && typeof entry.what === 'string' && Array.isArray(entry.risks)
      ? entry
      : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. It reads no further back than it must. */
export async function searchHistory(folder: string, search: string, limit: number): Promise<HistoryEntry[]> {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  // Parsing is most of the cost, so a line is first searched as it stands.
  const written = words.map((word) => JSON.stringify(word).slice(1, -1));
  const found: HistoryEntry[] = [];
  for (const name of await daysNewestFirst(folder)) {
    const bytes = await readFile(join(folder, name)).catch(() => Buffer.alloc(0));
    for (let end = bytes.length, lines = 1; end > 0 && found.length < limit; lines++) {
      const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1;
      const line = bytes.toString('utf8', start, end);
      const lowered = line.toLowerCase();
      const entry = written.every((word) => lowered.includes(word)) && parseEntry(line);
      if (entry && matchesSearch(entry, words)) found.push(entry);
      end = start - 1;
      if (lines % LINES_PER_TURN === 0) await yieldTurn();
    }
    if (found.length >= limit) break;
  }
  return found;
}

/** Deletes the days that ended more than `days` ago; with 0, all of them. */
export async function pruneHistory(folder: string, days: number, now: number): Promise<void> {
  const oldestKept = fileFor(new Date(now - days * DAY_MS).toISOString());
  const doomed = (await daysNewestFirst(folder)).filter((name) => days === 0 || name < oldestKept);
  await Promise.all(doomed.map((name) => rm(join(folder, name), { force: true })));
}
