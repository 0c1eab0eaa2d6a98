/** Reads managed and project settings. Cay never writes them. */
import { readdir, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import pTimeout from 'p-timeout';
import { MANAGED_DROP_INS, MANAGED_FILE, PROJECT_FILES, type SettingsScope } from '../../claude/settings/scopes.ts';
import { parseSettings } from '../../claude/settings/settings-text.ts';
import type { Environment } from '../machine/environment.ts';
import { findRepository } from '../machine/git.ts';
import { readSettingsText } from './settings-file.ts';

const MAX_BYTES = 4_000_000;
/** A project can be on a drive that has gone away, or behind a dialog of the system's. */
const PATIENCE_MS = 1000;

async function readScope(kind: SettingsScope['kind'], path: string): Promise<SettingsScope[]> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_BYTES) return [];
  return [{ kind, path, settings: parseSettings(await readSettingsText(path)) }];
}

/** Leaves out a file that is missing or not valid, as Claude Code does. */
export async function readScopes(kind: SettingsScope['kind'], paths: readonly string[]): Promise<SettingsScope[]> {
  const reads = paths.map((path) => pTimeout(readScope(kind, path), { milliseconds: PATIENCE_MS }).catch(() => []));
  return (await Promise.all(reads)).flat();
}

export async function managedPaths({ managedFolder }: Environment): Promise<string[]> {
  const dropIns = join(managedFolder, MANAGED_DROP_INS);
  const names = (await readdir(dropIns).catch(() => [])).filter((name) => name.endsWith('.json'));
  return [join(managedFolder, MANAGED_FILE), ...names.sort().map((name) => join(dropIns, name))];
}

/** The settings files of a session that began in this folder, whether they exist or not. */
export async function projectPaths({ home }: Environment, cwd: string | undefined): Promise<string[]> {
  if (!cwd || !isAbsolute(cwd)) return [];
  const folders = new Set([cwd, await pTimeout(findRepository(cwd), { milliseconds: PATIENCE_MS, message: false })]);
  const paths = [...folders].flatMap((folder) => (folder ? PROJECT_FILES.map((name) => join(folder, name)) : []));
  return paths.filter((path) => path !== join(home, '.claude', 'settings.json'));
}

export async function readAllScopes(
  environment: Environment,
  userPaths: readonly string[],
  cwds: readonly string[],
): Promise<SettingsScope[]> {
  const ofProjects = await Promise.all(cwds.map((cwd) => projectPaths(environment, cwd)));
  const scopes = await Promise.all([
    managedPaths(environment).then((paths) => readScopes('managed', paths)),
    readScopes('user', userPaths),
    readScopes('project', [...new Set(ofProjects.flat())]),
  ]);
  return scopes.flat();
}
