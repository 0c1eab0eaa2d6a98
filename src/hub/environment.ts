import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Everything that the hub takes from the machine, so that none of it is read in secret. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly variables: NodeJS.ProcessEnv;
  readonly home: string;
  /** Cay's private folder. */
  readonly folder: string;
  /** The settings file that Connect edits unless it is told another. */
  readonly settingsPath: string;
  /** The built files: the relay, the command line and the page. */
  readonly dist: string;
  /** Runs JavaScript: Node, or Electron's binary with ELECTRON_RUN_AS_NODE. */
  readonly runtime: string;
}

export function readEnvironment(variables: NodeJS.ProcessEnv, dist: string): Environment {
  const home = (process.platform === 'win32' ? variables.USERPROFILE : variables.HOME) || homedir();
  return {
    platform: process.platform,
    variables,
    home,
    folder: resolve(variables.CAY_HOME || join(home, '.cay')),
    settingsPath: resolve(variables.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    dist,
    runtime: process.execPath,
  };
}

export function fixedPort({ variables: { CAY_PORT } }: Environment): number | undefined {
  if (!CAY_PORT) return undefined;
  if (/^\d+$/.test(CAY_PORT) && Number(CAY_PORT) <= 65_535) return Number(CAY_PORT) || undefined;
  throw new Error(`CAY_PORT is "${CAY_PORT}". Set it to a port from 1 to 65535, or unset it.`);
}

export interface Paths {
  readonly socket: string;
  readonly reportingToken: string;
  readonly decidingToken: string;
  readonly connections: string;
  /** There for as long as any settings file holds HTTP hooks. */
  readonly directMarker: string;
  readonly launcher: string;
  readonly backups: string;
  readonly log: string;
}

export function pathsOf({ folder, platform }: Pick<Environment, 'folder' | 'platform'>): Paths {
  const isWindows = platform === 'win32';
  return {
    socket: isWindows
      ? `\\\\.\\pipe\\cay-${createHash('sha256').update(folder.toLowerCase()).digest('hex').slice(0, 32)}`
      : join(folder, 'hub.sock'),
    reportingToken: join(folder, 'report.token'),
    decidingToken: join(folder, 'decide.token'),
    connections: join(folder, 'connections.json'),
    directMarker: join(folder, 'direct'),
    launcher: join(folder, isWindows ? 'relay.cmd' : 'relay'),
    backups: join(folder, 'backups'),
    log: join(folder, 'cay.log'),
  };
}
