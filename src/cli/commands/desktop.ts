/** `cay` with no command: the desktop app where there can be one, and otherwise the hub alone. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Environment } from '../../hub/machine/environment.ts';
import { inheritedVariables } from '../../hub/machine/environment.ts';
import { appCommand } from '../../hub/machine/installation.ts';
import { STOP_SIGNALS } from '../../hub/machine/signals.ts';
import { findElectron } from '../find-electron.ts';
import { printError } from '../output.ts';
import { ifNoHub } from '../with-hub.ts';
import { serve, showRunning } from './serve.ts';

/** An app that fails sooner than this never came up: a missing library, say, or a sandbox that the system refuses. */
const STARTUP_MS = 5000;

const hasDisplay = ({ platform, variables }: Environment): boolean =>
  platform !== 'linux' || Boolean(variables.DISPLAY || variables.WAYLAND_DISPLAY);

/** Resolves when the app ends, with the reason if it never came up. */
async function runDesktop(environment: Environment): Promise<string | undefined> {
  if (!hasDisplay(environment)) return 'There is no display';
  const electron = await findElectron(environment);
  if (!electron) return 'No Electron binary could be found or downloaded';

  const [program, ...args] = appCommand({ ...environment, runtime: electron });
  if (process.getuid?.() === 0) args.push('--no-sandbox'); // Chromium refuses to run as root otherwise
  const startedAt = Date.now();
  const app = spawn(program, args, { stdio: 'inherit', env: inheritedVariables(environment) });
  const quit = (): void => void app.kill('SIGTERM');

  for (const signal of STOP_SIGNALS) process.on(signal, quit);
  const [code] = await once(app, 'exit').catch(() => [1]);
  for (const signal of STOP_SIGNALS) process.off(signal, quit);

  if (code === 0 || app.killed) return undefined;
  if (Date.now() - startedAt < STARTUP_MS) return 'The desktop app could not start';
  throw new Error('The desktop app ended unexpectedly. Start it again with `cay`.');
}

export async function startDesktop(environment: Environment): Promise<void> {
  if (await showRunning(environment, false).then(() => true, ifNoHub)) return;
  const obstacle = await runDesktop(environment);
  if (!obstacle) return;
  printError(`${obstacle}, so Cay runs without its desktop island (cay serve).`);
  await serve(environment, hasDisplay(environment));
}
