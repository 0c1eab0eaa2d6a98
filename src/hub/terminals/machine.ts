import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { oneLine } from '../../core/text.ts';
import type { Environment } from '../machine/environment.ts';
import { findProgram, pathFolders } from '../machine/programs.ts';

/** A closed list, so that nothing a session says can choose the program. */
export type Program = 'ps' | 'tmux' | 'zellij' | 'kitty' | 'wezterm' | 'xdotool' | 'osascript' | 'open' | 'powershell';

export interface RunOptions {
  readonly input?: string;
  readonly variables?: Readonly<Record<string, string>>;
  readonly timeoutMs?: number;
}

/** All that the adapters may do to the computer. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  /** Resolves with what the program printed. No shell is involved. */
  readonly run: (program: Program, args: readonly string[], options?: RunOptions) => Promise<string>;
  readonly readFile: (path: string) => Promise<string>;
}

const TIMEOUT_MS = 5000;
/** These apps do not put their command on the PATH. */
const APP_FOLDERS = ['/Applications/kitty.app/Contents/MacOS', '/Applications/WezTerm.app/Contents/MacOS'];

async function runProgram(
  environment: Environment,
  program: Program,
  args: readonly string[],
  { input = '', variables, timeoutMs = TIMEOUT_MS }: RunOptions = {},
): Promise<string> {
  const name = environment.platform === 'win32' ? `${program}.exe` : program;
  const path = await findProgram(name, [...pathFolders(environment), ...APP_FOLDERS]);
  if (!path) throw new Error(`Cay cannot find ${program}. Install it, or add its folder to your PATH.`);
  const env = { ...environment.variables, ...variables };
  const options = { env, timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: 2 ** 24, windowsHide: true } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(path, args, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.killed) reject(new Error(`${program} did not answer in time. Check that it is not stuck.`));
      // Node's own message repeats the arguments, which may hold a reply.
      else reject(new Error(`${program} failed: ${oneLine(stderr, 300) || `status ${error.code}`}`));
    });
    // A program may exit without reading its input; its status tells the rest.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export function machineOf(environment: Environment): Machine {
  return {
    platform: environment.platform,
    run: (program, args, options) => runProgram(environment, program, args, options),
    readFile: (path) => readFile(path, 'utf8'),
  };
}
