import { errorMessage } from '../../../core/text.ts';
import type { App, Whereabouts } from '../host.ts';
import type { Machine } from '../machine.ts';
import { appNameOf } from './names.ts';

/** macOS holds the first script for an app until the person has answered its question about automation. */
export const CONSENT_MS = 30_000;

export class AutomationRefused extends Error {}

/** The script is always a constant. Values reach it as `argv`, the first of which must not look like an option. */
export async function runAppleScript(
  { run }: Machine,
  appName: string,
  script: string,
  args: readonly string[],
  timeoutMs?: number,
): Promise<string> {
  try {
    return (await run('osascript', ['-e', `on run argv\n${script}\nend run`, ...args], { timeoutMs })).trimEnd();
  } catch (error) {
    if (!errorMessage(error).includes('(-1743)')) throw error;
    throw new AutomationRefused(
      `macOS does not let Cay control ${appName}. Allow it in System Settings > Privacy & Security > Automation.`,
    );
  }
}

/** The outermost bundle among the ancestors: editors start their terminals from helper bundles. */
export function findMacApp({ ancestors, machine }: Whereabouts): App | undefined {
  const bundles = ancestors.map(({ command }) => /^((?:\/[^/]+)*?\/([^/]+)\.app)\/Contents\//.exec(command));
  const [, path, program] = bundles.findLast(Boolean) ?? [];
  if (!path || !program) return undefined;
  const name = appNameOf(program) ?? program;
  return {
    name,
    async raise() {
      await machine.run('open', ['-a', path]);
    },
    isActive: async () =>
      (await runAppleScript(machine, name, 'return frontmost of application (item 1 of argv)', [path])) === 'true',
  };
}
