/** `cay connect` and `cay disconnect`: through the hub when one runs, since it owns the files, and otherwise here. */
import { resolve } from 'node:path';
import type { Client } from '../../core/client.ts';
import { connectWithoutHub, disconnectWithoutHub } from '../../hub/connect/without-hub.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { print, printJson } from '../output.ts';
import { ifNoHub, withHub } from '../with-hub.ts';

export interface ConnectOptions {
  readonly configDir?: string;
  readonly relayed?: boolean;
  readonly json?: boolean;
}

const settingsPathOf = (environment: Environment, { configDir }: ConnectOptions): string =>
  configDir ? resolve(configDir, 'settings.json') : environment.settingsPath;

async function hereOrThere<Result>(
  environment: Environment,
  here: () => Promise<Result | undefined>,
  there: (client: Client) => Promise<Result>,
): Promise<Result> {
  return (await withHub(environment, there).catch(ifNoHub)) ?? (await here()) ?? withHub(environment, there);
}

export async function connect(environment: Environment, options: ConnectOptions): Promise<void> {
  const settingsPath = settingsPathOf(environment, options);
  const { relayed } = options;
  const result = await hereOrThere(
    environment,
    () => connectWithoutHub(environment, settingsPath, relayed),
    (client) => client.call({ type: 'connect', settingsPath, relayed }),
  );
  if (options.json) return printJson(result);
  print(`${result.changed ? 'Connected' : 'Already connected'}: ${settingsPath}`);
  if (result.backupPath) print(`Backup: ${result.backupPath}`);
  if (result.reason) print(`The hooks are relayed over Cay's private socket, because ${result.reason}.`);
  if (result.wiring === 'parked')
    print('Cay is not running, so the hooks are parked. Start it with `cay` or `cay serve`.');
}

export async function disconnect(environment: Environment, options: ConnectOptions): Promise<void> {
  const settingsPath = settingsPathOf(environment, options);
  const only = options.configDir !== undefined;
  const changed = await hereOrThere<readonly string[]>(
    environment,
    () => disconnectWithoutHub(environment, settingsPath, only),
    (client) => client.call({ type: 'disconnect', settingsPath, only }),
  );
  if (options.json) return printJson(changed);
  print(
    changed.length === 0
      ? 'Not connected; nothing to change.'
      : changed.map((path) => `Disconnected: ${path}`).join('\n'),
  );
}
