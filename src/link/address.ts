/** Where a program on this machine finds the hub. */
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The Host header on the private socket, which has no address. */
export const PRIVATE_HOST = 'cay';

export interface Home {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** Cay's private folder. */
  readonly folder: string;
}

export function findHome(variables: NodeJS.ProcessEnv): Home {
  const home = (process.platform === 'win32' ? variables.USERPROFILE : variables.HOME) || homedir();
  return { platform: process.platform, home, folder: resolve(variables.CAY_HOME || join(home, '.cay')) };
}

export interface Address {
  readonly socket: string;
  readonly decidingToken: string;
}

export function addressOf({ folder, platform }: Pick<Home, 'folder' | 'platform'>): Address {
  const socket =
    platform === 'win32'
      ? `\\\\.\\pipe\\cay-${createHash('sha256').update(folder.toLowerCase()).digest('hex').slice(0, 32)}`
      : join(folder, 'hub.sock');
  return { socket, decidingToken: join(folder, 'decide.token') };
}
