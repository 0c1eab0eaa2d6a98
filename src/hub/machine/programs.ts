import { execFile } from 'node:child_process';
import { Socket } from 'node:net';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { isexe } from 'isexe';
import { parseVersion } from '../../claude/version.ts';
import type { Environment } from './environment.ts';

export const pathFolders = ({ variables }: Environment): string[] =>
  (variables.PATH ?? variables.Path ?? '').split(delimiter);

/** Never in the current folder, which `which` searches on Windows: it may be a stranger's project. */
export async function findProgram(name: string, folders: readonly string[]): Promise<string | undefined> {
  for (const folder of folders.filter((candidate) => isAbsolute(candidate))) {
    const path = join(folder, name);
    if (await isexe(path, { ignoreErrors: true })) return path;
  }
  return undefined;
}

export function findClaude(environment: Environment): Promise<string | undefined> {
  const { home, platform, dist } = environment;
  // `npm start` puts the CLI of Cay's own tests first, and the hooks must suit the user's.
  const ofTests = join(dist, '..', 'node_modules', '.bin');
  const folders = [
    ...pathFolders(environment).filter((folder) => folder !== ofTests),
    join(home, '.local', 'bin'),
    join(home, '.claude', 'local'),
  ];
  return findProgram(platform === 'win32' ? 'claude.exe' : 'claude', folders);
}

/** Unless `isWaitedFor`, a slow CLI does not keep this process from ending. */
export async function installedClaudeVersion(
  environment: Environment,
  isWaitedFor = true,
): Promise<string | undefined> {
  const claude = await findClaude(environment);
  if (!claude) return undefined;
  const run = promisify(execFile)(claude, ['--version'], {
    env: environment.variables,
    timeout: 5000,
    windowsHide: true,
  });
  const { child } = run;
  if (!isWaitedFor)
    for (const handle of [child, ...child.stdio.filter((pipe) => pipe instanceof Socket)]) handle.unref();
  return run.then(
    ({ stdout }) => parseVersion(stdout),
    () => undefined,
  );
}
