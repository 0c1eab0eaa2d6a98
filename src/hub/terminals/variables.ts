/** A session's environment also holds its secrets. Only these variables are kept, and only in these shapes. */
import { TERMINAL_VARIABLES } from '../../claude/variables.ts';
import type { Machine } from './machine.ts';

const NUMBER = /^\d{1,10}$/;
const SHAPES = {
  TERM_PROGRAM: /^[\w.-]{1,40}$/,
  TMUX: /^\/\P{Cc}{1,300},\d+,-?\d+$/u,
  TMUX_PANE: /^%\d{1,10}$/,
  ZELLIJ_SESSION_NAME: /^[\p{L}\p{N}_][^\p{Cc}/]{0,100}$/u,
  ZELLIJ_PANE_ID: NUMBER,
  // Sockets on this computer only: kitty can also listen on TCP, and a Windows path can name a server.
  KITTY_LISTEN_ON: /^unix:[/@]\P{Cc}{1,300}$/u,
  WEZTERM_UNIX_SOCKET: /^(?:\/(?![\\/])|[A-Za-z]:[\\/])\P{Cc}{1,300}$/u,
  WEZTERM_PANE: NUMBER,
  WINDOWID: NUMBER,
  WT_SESSION: /^[\da-f-]{36}$/i,
};

export type Variables = { readonly [Name in keyof typeof SHAPES]?: string };

async function readEntries(pid: number, { platform, run, readFile }: Machine): Promise<string[]> {
  if (platform === 'linux') return (await readFile(`/proc/${pid}/environ`)).split('\0');
  // ps prints the arguments, then the variables, with only spaces between.
  return (await run('ps', ['eww', '-o', 'command=', '-p', String(pid)])).trimEnd().split(/ (?=\w+=)/);
}

export async function readVariables(
  pid: number,
  forwarded: Readonly<Record<string, string>>,
  machine: Machine,
): Promise<Variables> {
  const entries =
    machine.platform === 'win32'
      ? TERMINAL_VARIABLES.map((name) => `${name}=${forwarded[name] ?? ''}`)
      : await readEntries(pid, machine).catch(() => []);
  return Object.fromEntries(
    Object.entries(SHAPES).flatMap(([name, shape]) => {
      const value = entries.findLast((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) ?? '';
      return shape.test(value) ? [[name, value]] : [];
    }),
  );
}
