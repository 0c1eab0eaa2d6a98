/** `cay guard`, `cay stop`, `cay focus`, `cay history` and `cay rules`. */
import { realpath } from 'node:fs/promises';
import type { Client } from '../../core/client.ts';
import { GUARD_WORDS, type GuardLevel, withGuard } from '../../core/guard.ts';
import { duration } from '../../core/text.ts';
import { pruneHistory, searchHistory } from '../../hub/history/files.ts';
import { type Environment, pathsOf } from '../../hub/machine/environment.ts';
import { print, printJson, printTable } from '../output.ts';
import { withHub } from '../with-hub.ts';
import { refuseInsideClaudeCode } from './answer.ts';
import { shortId } from './pending.ts';

interface Json {
  readonly json?: boolean;
}

function only<Item extends { readonly id: string }>(items: readonly Item[], prefix: string, listing: string): Item {
  const [item, other] = items.filter(({ id }) => prefix && id.startsWith(prefix));
  if (item && !other) return item;
  throw new Error(`${other ? 'That id is ambiguous' : 'Nothing has that id'}. \`${listing}\` lists them.`);
}

/** By its id, its label, or the id of one of its requests. */
function findSession({ state: { sessions, requests } }: Client, name: string): string {
  const ids = [...sessions.map(({ id }) => ({ id, sessionId: id })), ...requests];
  return sessions.find(({ label }) => label === name)?.id ?? only(ids, name, 'cay sessions').sessionId;
}

export async function guard(
  environment: Environment,
  level: GuardLevel | 'inherit' | undefined,
  { project, json }: Json & { readonly project?: string | true },
): Promise<void> {
  if (level) refuseInsideClaudeCode(environment);
  const given = project === true ? '.' : project;
  const folder =
    given && (await realpath(given).catch(() => Promise.reject(new Error(`There is no folder ${given}.`))));
  await withHub(environment, async (client) => {
    const before = client.state.preferences.guards;
    const guards = level ? withGuard(before, level === 'inherit' ? undefined : level, folder) : before;
    if (level) await client.call({ type: 'prefer', changes: { guards } });
    if (json) return printJson(guards);
    const rows = [['all sessions', guards.all] as const, ...Object.entries(guards.projects)];
    printTable(
      ['FOR', 'LEVEL', 'CAY ASKS ABOUT'],
      rows.map(([name, each]) => [name, each, GUARD_WORDS[each].asks]),
    );
  });
}

export function stop(environment: Environment, name: string): Promise<void> {
  refuseInsideClaudeCode(environment);
  return withHub(environment, async (client) => {
    await client.call({ type: 'stop', sessionId: findSession(client, name) });
    print('Its next tool call will not run, and its turn will end.');
  });
}

export function focus(environment: Environment, name: string): Promise<void> {
  return withHub(environment, (client) => client.call({ type: 'focus', sessionId: findSession(client, name) }));
}

/** It reads the files themselves, so it needs no hub. */
export async function history(
  environment: Environment,
  words: readonly string[],
  { limit, clear, json }: Json & { readonly limit: string; readonly clear?: boolean },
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

export function rules(environment: Environment, { revoke, json }: Json & { readonly revoke?: string }): Promise<void> {
  return withHub(environment, async (client) => {
    const lasting = await client.call({ type: 'rules' });
    if (revoke !== undefined) {
      const { id, rule, settingsPath } = only(lasting, revoke, 'cay rules');
      return client.call({ type: 'revoke', id }).then(() => print(`Revoked ${rule} in ${settingsPath}`));
    }
    if (json) return printJson(lasting);
    if (lasting.length === 0) return print('Always has added no lasting rules.');
    printTable(
      ['ID', 'FILE', 'RULE'],
      lasting.map(({ id, settingsPath, rule }) => [shortId(id), settingsPath, rule]),
    );
  });
}
