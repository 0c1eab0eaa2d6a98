import { spawn } from 'node:child_process';
import { basename, dirname, relative } from 'node:path';
import { quoteForSh } from '../../claude/settings/relay-commands.ts';
import type { Undo } from '../../core/clock.ts';
import type { Environment } from '../machine/environment.ts';
import { appImageOf, type CommandLine, isPackaged } from '../machine/installation.ts';
import { relayCommand } from './launcher.ts';

/** A shell command that takes hold of Cay's files, and the way to them afterwards, wherever they have been moved. */
function follow(environment: Environment): { hold: string; moved: CommandLine } {
  const { runtime, dist } = environment;
  const appImage = appImageOf(environment);
  if (appImage) {
    const [, ...args] = relayCommand(environment);
    return { hold: `command exec 9<${quoteForSh(appImage)}`, moved: ['/dev/fd/9', ...args] };
  }
  const [root, program] = isPackaged(environment)
    ? [dirname(runtime), `./${basename(runtime)}`]
    : [dirname(dist), runtime];
  const moved = relayCommand({ ...environment, runtime: program, dist: relative(root, dist) });
  return { hold: `cd ${quoteForSh(root)}`, moved };
}

function waitingShell(environment: Environment): CommandLine {
  const { hold, moved } = follow(environment);
  const park = (relay: CommandLine): string => [...relay, 'watch'].map(quoteForSh).join(' ');
  // The old place comes first: after an update, that is where the files are.
  const script = `${hold}; read -r _; (cd / && ${park(relayCommand(environment))}) || ${park(moved)}`;
  return ['/bin/sh', '-c', script, 'cay-watchdog'];
}

/** Starts a process that blocks on a pipe from this one, and parks the hooks if the pipe closes: that is, on a crash. */
export function startWatchdog(environment: Environment): Undo {
  // A waiting shell weighs next to nothing. Windows has none, so there the relay does the waiting.
  const [program, ...args]: CommandLine =
    environment.platform === 'win32' ? [...relayCommand(environment), 'watch'] : waitingShell(environment);
  const child = spawn(program, args, {
    cwd: environment.home,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...environment.variables, ELECTRON_RUN_AS_NODE: '1' },
  });
  child.on('error', () => {}).unref();
  return () => void child.kill('SIGKILL');
}
