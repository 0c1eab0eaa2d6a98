import { duration, shortId } from '../../core/text.ts';
import { pruneHistory, searchHistory } from '../../hub/history/files.ts';
import { type Environment, pathsOf } from '../../hub/machine/environment.ts';
import type { JsonOption } from '../output.ts';
import { print, printJson, printTable } from '../output.ts';
import { refuseInsideClaudeCode } from '../persons-only.ts';

/** It reads the files themselves, so it needs no hub. */
export async function history(
  environment: Environment,
  words: readonly string[],
  { limit, clear, json }: JsonOption & { readonly limit: string; readonly clear?: boolean },
): Promise<void> {
  const folder = pathsOf(environment).history;
  if (clear) {
    refuseInsideClaudeCode(environment);
    return pruneHistory(folder, 0, Date.now()).then(() => print('The history is cleared.'));
  }
  if (!/^[1-9]\d*$/.test(limit)) throw new Error('--limit takes a whole number from 1.');
  const entries = await searchHistory(folder, words.join(' '), Number(limit));
  if (json) return printJson(entries);
  if (entries.length === 0) return print('Nothing found.');
  const localTime = (at: string): string =>
    new Date(Date.parse(at) - new Date(at).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16).replace('T', ' ') ?? '';
  printTable(
    ['WHEN', 'ID', 'PROJECT', 'OUTCOME', 'BY', 'WAITED', 'WHAT'],
    entries.map(({ at, id, project, outcome, by, waitedMs, what, rule }) => [
      localTime(at),
      shortId(id),
      project,
      outcome,
      by,
      duration(waitedMs),
      rule ? `${what}\n(${rule})` : what,
    ]),
  );
}
