import type { Client } from '../../core/client.ts';
import { duration, shortId } from '../../core/text.ts';
import { type Environment } from '../../hub/machine/environment.ts';
import { byIdPrefix } from '../id-prefix.ts';
import { print, printJson, printTable } from '../output.ts';
import { refuseInsideClaudeCode } from '../persons-only.ts';
import { withHub } from '../with-hub.ts';

export function listSessions({ state: { sessions } }: Client, json: boolean): void {
  if (json) return printJson(sessions);
  if (sessions.length === 0) return print('No sessions. One appears at its next event, once Cay is connected.');
  printTable(
    ['ID', 'SESSION', 'BRANCH', 'MODE', 'STATE', 'FOR', 'STEP'],
    sessions.map(({ id, label, branch = '', mode = '', state, since, step, warning, undelivered }) => [
      shortId(id),
      label,
      branch,
      mode,
      state,
      duration(Date.now() - since),
      [step, warning, undelivered && `Your reply: ${undelivered}`].filter(Boolean).join('\n'),
    ]),
  );
}

/** By its id, its label, or the id of one of its requests. */
function findSession({ state: { sessions, requests } }: Client, name: string): string {
  const ids = [...sessions.map(({ id }) => ({ id, sessionId: id })), ...requests];
  return sessions.find(({ label }) => label === name)?.id ?? byIdPrefix(ids, name, 'cay sessions').sessionId;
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
