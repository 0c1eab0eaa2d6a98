/** Gathers the facts for the wiring policy, and says what belongs in one settings file. It writes nothing. */
import { lstat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cayEntriesIn, type Entry, entriesFor, statusLineEntries } from '../../claude/settings/entries.ts';
import { namesProxy } from '../../claude/settings/scopes.ts';
import { parseSettings } from '../../claude/settings/settings-text.ts';
import { chooseWiring, obstacleIn } from '../../claude/settings/wiring-policy.ts';
import type { Connection } from '../../core/model.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { ifMissing } from '../machine/files.ts';
import { findRepository } from '../machine/git.ts';
import { readPreferences } from '../preferences-file.ts';
import { type FileRecord, versionToSuit } from './records.ts';
import { managedPaths, readScopes } from './scopes.ts';
import { targetOf } from './settings-file.ts';

export interface Hearing {
  /** The hub's port, or nothing when no hub is running. */
  readonly port: number | undefined;
  readonly token: string;
}

export interface Plan {
  readonly connection: Connection;
  readonly entries: Entry[];
  readonly present: Entry[];
  /** The record to keep: of the projects' files, it names only those that stand in the way of HTTP hooks. */
  readonly file: FileRecord;
}

async function isShared(settingsPath: string): Promise<boolean> {
  const links = await Promise.all([settingsPath, dirname(settingsPath)].map((path) => lstat(path).catch(ifMissing)));
  if (links.some((stats) => stats?.isSymbolicLink())) return true;
  return (await findRepository(dirname(await targetOf(settingsPath)))) !== undefined;
}

export async function planFor(
  environment: Environment,
  file: FileRecord,
  text: string | undefined,
  { port, token }: Hearing,
  warn: (message: string) => void,
): Promise<Plan> {
  const { settingsPath, isRelayedByChoice } = file;
  const settings = parseSettings(text);
  const version = versionToSuit(file, Date.now());
  const managed = await readScopes('managed', await managedPaths(environment));
  const projects = await readScopes('project', file.projectFiles ?? []);
  const inTheWay = [...managed, ...projects].filter((scope) => obstacleIn(scope.settings, version));
  const { wiring, reason } = chooseWiring({
    isHubRunning: port !== undefined,
    isRelayedByChoice,
    isShared: await isShared(settingsPath),
    version,
    hasProxy: file.hasSeenProxy || namesProxy(environment.variables),
    settings: [settings, ...inTheWay.map((scope) => scope.settings)],
  });
  const source = inTheWay.find((scope) => obstacleIn(scope.settings, version) === reason);

  const isWindows = environment.platform === 'win32';
  const facts = { version, isWindows, launcherPath: pathsOf(environment).launcher, port: port ?? 0, token };
  const { passStatusLine } = await readPreferences(environment, warn);
  const projectFiles = inTheWay.flatMap(({ kind, path }) => (kind === 'project' ? path : [])).sort();
  return {
    connection: { settingsPath, wiring, reason: source ? `${reason} (${source.path})` : reason },
    entries: [...entriesFor(wiring, facts), ...statusLineEntries(settings, passStatusLine, facts)],
    present: cayEntriesIn(settings),
    file: { ...file, projectFiles: projectFiles.length > 0 ? projectFiles : undefined },
  };
}
