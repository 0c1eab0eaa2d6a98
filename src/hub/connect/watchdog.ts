import { spawn } from 'node:child_process';
import type { Undo } from '../../core/clock.ts';
import type { Environment } from '../environment.ts';
import { relayScript } from './launcher.ts';

/** Starts a process that blocks on a pipe from this one, and parks the hooks if the pipe closes: that is, on a crash. */
export function startWatchdog(environment: Environment): Undo {
  const relay = [relayScript(environment), environment.folder];
  // A waiting shell weighs next to nothing. Windows has none, so there the relay does the waiting.
  const [program, args] =
    environment.platform === 'win32'
      ? [environment.runtime, [...relay, 'watch']]
      : ['/bin/sh', ['-c', 'read -r _; exec "$@"', 'cay-watchdog', environment.runtime, ...relay, 'watch']];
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
