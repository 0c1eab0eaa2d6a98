import { join, resolve } from 'node:path';
import { managedFolderOf } from '../../claude/settings/scopes.ts';
import { CONFIG_VARIABLE } from '../../claude/variables.ts';
import { type Address, addressOf, findHome, type Home } from '../../link/address.ts';

/** Everything that the hub takes from the machine, so that none of it is read in secret. */
export interface Environment extends Home {
  readonly variables: NodeJS.ProcessEnv;
  /** The settings file that Connect edits unless it is told another. */
  readonly settingsPath: string;
  /** Where an organisation puts Claude Code's managed settings. */
  readonly managedFolder: string;
  /** The built files: the relay, the command line and the page. */
  readonly dist: string;
  /** Runs JavaScript: Node, or Electron's binary with ELECTRON_RUN_AS_NODE. */
  readonly runtime: string;
}

export function readEnvironment(variables: NodeJS.ProcessEnv, dist: string): Environment {
  const found = findHome(variables);
  return {
    ...found,
    variables,
    settingsPath: resolve(variables[CONFIG_VARIABLE] || join(found.home, '.claude'), 'settings.json'),
    managedFolder: managedFolderOf(found.platform),
    dist,
    runtime: process.execPath,
  };
}

export function fixedPort({ variables: { CAY_PORT } }: Environment): number | undefined {
  if (!CAY_PORT) return undefined;
  if (/^\d+$/.test(CAY_PORT) && Number(CAY_PORT) <= 65_535) return Number(CAY_PORT) || undefined;
  throw new Error(`CAY_PORT is "${CAY_PORT}". Set it to a port from 1 to 65535, or unset it.`);
}

export interface Paths extends Address {
  readonly reportingToken: string;
  readonly connections: string;
  /** There for as long as any settings file holds HTTP hooks. */
  readonly directMarker: string;
  readonly launcher: string;
  readonly backups: string;
  readonly preferences: string;
  readonly history: string;
  readonly rules: string;
  readonly log: string;
}

export function pathsOf({ folder, platform }: Pick<Environment, 'folder' | 'platform'>): Paths {
  const isWindows = platform === 'win32';
  return {
    ...addressOf({ folder, platform }),
    reportingToken: join(folder, 'report.token'),
    connections: join(folder, 'connections.json'),
    directMarker: join(folder, 'direct'),
    launcher: join(folder, isWindows ? 'relay.cmd' : 'relay'),
    preferences: join(folder, 'preferences.json'),
    backups: join(folder, 'backups'),
    history: join(folder, 'history'),
    rules: join(folder, 'rules.json'),
    log: join(folder, 'cay.log'),
  };
}

/** For starting another program: with this variable, any Electron app would run as Node. */
export function inheritedVariables({ variables }: Environment): NodeJS.ProcessEnv {
  const { ELECTRON_RUN_AS_NODE: _, ...others } = variables;
  return others;
}
