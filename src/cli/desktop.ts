/** `cay` with no command: the desktop app where there can be one, and otherwise the hub alone. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import type { Environment } from '../hub/environment.ts';
import { print, printError } from './output.ts';
import { serve, showRunning } from './serve.ts';
import { ifNoHub } from './with-hub.ts';

/** An app that fails sooner than this never came up: a missing library, say, or a sandbox that the system refuses. */
const STARTUP_MS = 5000;

/** In a process of its own: asking the electron package for its binary downloads it, noisily, the first time. */
async function findElectron({ runtime, dist, variables }: Environment): Promise<string | undefined> {
  const ask = promisify(execFile)(runtime, ['-p', 'require("electron")'], { cwd: dist, env: variables });
  const patience = setTimeout(() => print('Downloading Electron…'), 1500);
  const { stdout } = await ask.catch(() => ({ stdout: '' })).finally(() => clearTimeout(patience));
  const path = stdout.trim().split('\n').at(-1);
  return path && existsSync(path) ? path : undefined;
}

/** Resolves when the app ends, with the reason if it never came up. */
async function runDesktop(environment: Environment): Promise<string | undefined> {
  const { ELECTRON_RUN_AS_NODE: _, ...variables } = environment.variables;
  const isLinux = environment.platform === 'linux';
  if (isLinux && !variables.DISPLAY && !variables.WAYLAND_DISPLAY) return 'There is no display';
  const electron = await findElectron(environment);
  if (!electron) return 'No Electron binary could be found or downloaded';

  const args = [dirname(environment.dist)];
  // Native Wayland lets no window place itself or stay on top, and the choice cannot be made once Electron runs.
  if (isLinux && variables.DISPLAY) args.push('--ozone-platform=x11');
  if (process.getuid?.() === 0) args.push('--no-sandbox'); // Chromium refuses to run as root otherwise
  const startedAt = Date.now();
  const app = spawn(electron, args, { stdio: 'inherit', env: variables });
  const quit = (): void => void app.kill('SIGTERM');
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, quit);
  const [code] = await once(app, 'exit').catch(() => [1]);
  for (const signal of signals) process.off(signal, quit);

  if (code === 0 || app.killed) return undefined;
  if (Date.now() - startedAt < STARTUP_MS) return 'The desktop app could not start';
  throw new Error('The desktop app ended unexpectedly. Start it again with `cay`.');
}

export async function startDesktop(environment: Environment): Promise<void> {
  if (await showRunning(environment, false).then(() => true, ifNoHub)) return;
  const obstacle = await runDesktop(environment);
  if (!obstacle) return;
  printError(`${obstacle}, so Cay runs without its desktop island (cay serve).`);
  await serve(environment);
}
