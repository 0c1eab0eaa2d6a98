import { realpath } from 'node:fs/promises';
import { GUARD_WORDS, type GuardLevel, withGuard } from '../../core/guard.ts';
import { type Environment } from '../../hub/machine/environment.ts';
import type { JsonOption } from '../output.ts';
import { printJson, printTable } from '../output.ts';
import { refuseInsideClaudeCode } from '../persons-only.ts';
import { withHub } from '../with-hub.ts';

export async function guard(
  environment: Environment,
  level: GuardLevel | 'inherit' | undefined,
  { project, json }: JsonOption & { readonly project?: string | true },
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
