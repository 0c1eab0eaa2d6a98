/** The links that lie outside the settings: the CLI, Cay's own files, and the surfaces. */

import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isAtLeast, OLDEST_TESTED } from '../../claude/version.ts';
import { type Check, fault, note, ok } from '../../core/doctor.ts';
import type { Caller } from '../clients/peer.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { findClaude, installedClaudeVersion } from '../machine/programs.ts';

export async function checkClaude(environment: Environment): Promise<Check> {
  const name = 'Claude Code';
  const [path, version] = await Promise.all([findClaude(environment), installedClaudeVersion(environment)]);
  if (!path) return fault(name, '`claude` is not on the PATH.', 'Install Claude Code, or start Cay from its shell.');
  if (!version) return fault(name, `${path} does not tell its version.`, 'Run `claude --version` to see why.');
  if (isAtLeast(version, OLDEST_TESTED)) return ok(name, `${version}, at ${path}.`);
  return note(
    name,
    `${version} is older than ${OLDEST_TESTED}, so it gets only the base hooks.`,
    'Run `claude update`.',
  );
}

export async function checkFileModes(environment: Environment, settingsPaths: readonly string[]): Promise<Check[]> {
  const name = 'File modes';
  if (environment.platform === 'win32')
    return [note(name, "On Windows, your profile's permissions protect the files.")];
  const { decidingToken, reportingToken, launcher } = pathsOf(environment);
  const openOf = async (paths: readonly string[], bits: number): Promise<string[]> => {
    const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
    return paths.filter((_, index) => (stats[index]?.mode ?? 0) & bits);
  };
  const open = await openOf([environment.folder, decidingToken, reportingToken, launcher], 0o077);
  const writable = await openOf(settingsPaths, 0o002);
  const faults = [
    ...open.map((path) => fault(name, `Other users can reach ${path}.`, `Run \`chmod go-rwx ${path}\`.`)),
    ...writable.map((path) => fault(name, `Other users can change ${path}.`, `Run \`chmod o-w ${path}\`.`)),
  ];
  return faults.length > 0 ? faults : [ok(name, "Cay's folder and tokens are private.")];
}

async function isOpenToAll(path: string, bit: number): Promise<boolean> {
  const mode = (await stat(path).catch(() => undefined))?.mode ?? 0;
  return Boolean(mode & bit) && (dirname(path) === path || (await isOpenToAll(dirname(path), 0o001)));
}

/** For a settings file with direct hooks. Its mode is the user's choice, which Connect keeps. */
export async function checkTokenIsPrivate({ platform }: Environment, settingsPath: string): Promise<Check[]> {
  if (platform === 'win32' || !(await isOpenToAll(settingsPath, 0o004))) return [];
  const text = `Other users can read the reporting token in ${settingsPath}. It can raise cards, but answer none.`;
  return [note('File modes', text, `Run \`chmod o-r ${settingsPath}\`, or \`cay connect --relayed\`.`)];
}

export function checkSurfaces(callers: readonly Caller[]): Check[] {
  const decks = callers.filter(({ surface }) => surface === 'deck');
  return [
    callers.some(({ surface }) => surface === 'island')
      ? ok('Desktop', 'The island is running.')
      : note('Desktop', 'The desktop island is not running.', 'Start it with `cay`, or use the link from `cay serve`.'),
    decks.length > 0
      ? ok('Plugin', 'The Stream Deck plugin is connected.')
      : note('Plugin', 'The Stream Deck plugin is not connected.', 'Install it, and start the Stream Deck app.'),
    decks.some(({ canAnswer }) => canAnswer)
      ? ok('Device', 'A Stream Deck shows an answer key.')
      : note('Device', 'No Stream Deck shows an answer key.', "Plug one in, and put Cay's Allow key on it."),
  ];
}
