/** Comparing entries. Apart from entries.ts, which the relay loads for every hook. */
import { stringify } from 'safe-stable-stringify';
import { type Entry, STATUS_LINE } from './entries.ts';

/** Whatever the order of entries or of keys, which Claude Code changes when it writes the file. */
export function areSameEntries(a: readonly Entry[], b: readonly Entry[]): boolean {
  const canonical = (entries: readonly Entry[]): string =>
    entries
      .map((entry) => stringify(entry))
      .sort()
      .join();
  return canonical(a) === canonical(b);
}

export const withoutStatusLine = (entries: readonly Entry[]): Entry[] =>
  entries.filter(({ event }) => event !== STATUS_LINE);

/** The status line is left out: the user may replace or remove it, and nothing is broken. */
export const areSameHooks = (a: readonly Entry[], b: readonly Entry[]): boolean =>
  areSameEntries(withoutStatusLine(a), withoutStatusLine(b));
