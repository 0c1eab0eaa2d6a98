/** Puts `cay` on the PATH, in the folder that Claude Code's own installer uses on every system. It needs no password. */
import { dirname, join } from 'node:path';
import { quoteForSh } from '../claude/settings/relay-commands.ts';
import type { Environment } from '../hub/machine/environment.ts';
import { readIfThere, writeWhole } from '../hub/machine/files.ts';
import { scriptCommand } from '../hub/machine/installation.ts';
import { pathFolders } from '../hub/machine/programs.ts';
import { quoteForCmd } from '../hub/relay/launcher.ts';

/** The Windows uninstaller looks for these words too. */
const MARK = 'Written by the Cay app';

const commandPath = ({ home, platform }: Environment): string =>
  join(home, '.local', 'bin', platform === 'win32' ? 'cay.cmd' : 'cay');

function commandText(environment: Environment): string {
  const command = scriptCommand(environment, 'cay.cjs');
  if (environment.platform === 'win32') {
    const run = `${command.map(quoteForCmd).join(' ')} %*`;
    return ['@echo off', `rem ${MARK}`, 'setlocal', 'chcp 65001 >nul', 'set ELECTRON_RUN_AS_NODE=1', run, ''].join(
      '\r\n',
    );
  }
  return `#!/bin/sh
# ${MARK}, which keeps it up to date.
if [ ! -x ${quoteForSh(command[0])} ]; then
  echo 'The Cay app has been moved or removed. Open it once, and this command works again.' >&2
  exit 1
fi
ELECTRON_RUN_AS_NODE=1 exec ${command.map(quoteForSh).join(' ')} "$@"
`;
}

/** Resolves with what to do next. */
export async function installCommand(environment: Environment): Promise<string> {
  const path = commandPath(environment);
  if ((await readIfThere(path))?.includes(MARK) === false)
    throw new Error(`${path} was put there by something else. Remove it, then install the command again.`);
  await writeWhole(path, commandText(environment), { mode: 0o755 });
  const isOnPath = pathFolders(environment).includes(dirname(path));
  return `Installed ${path}. ${isOnPath ? 'Try `cay --help`.' : `Add ${dirname(path)} to your PATH to use it.`}`;
}

/** Points an installed command at the app, which may have been moved. */
export async function refreshCommand(environment: Environment): Promise<void> {
  const text = await readIfThere(commandPath(environment));
  if (text?.includes(MARK) && text !== commandText(environment)) await installCommand(environment);
}
