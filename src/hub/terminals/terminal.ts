/** Finds the terminal that a session runs in. */
import type { Environment } from '../machine/environment.ts';
import { findMacApp } from './apps/macos.ts';
import { findWindowsApp } from './apps/windows.ts';
import { findX11App } from './apps/x11.ts';
import type { Adapter, App, Surroundings, Terminal, Whereabouts } from './host.ts';
import { appleTerminal } from './hosts/apple-terminal.ts';
import { ghostty } from './hosts/ghostty.ts';
import { iterm } from './hosts/iterm.ts';
import { kitty } from './hosts/kitty.ts';
import { tmux } from './hosts/tmux.ts';
import { wezterm } from './hosts/wezterm.ts';
import { zellij } from './hosts/zellij.ts';
import { type Machine, machineOf } from './machine.ts';
import { ancestorsOf, listProcesses } from './processes.ts';
import { readVariables } from './variables.ts';

export type { Terminal } from './host.ts';

export interface TerminalClues {
  readonly pid: number;
  /** TERMINAL_VARIABLES, as a hook forwarded them. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Tells windows apart in hosts that show nothing better. */
  readonly cwd?: string;
}

const wholeApp: Adapter = ({ app }) =>
  app && {
    name: app.name,
    jump: () => app.raise(),
    isInFront: async () => (await app.hasOnePane?.()) === true && app.isActive(),
  };

/** An editor's terminal inside a multiplexer, say: the pane around it can be shown, but not typed into. */
const paneAround: Adapter = async ({ process, ancestors, terminalOf }) => {
  const outer = ancestors.find(({ tty }) => tty && tty !== process.tty);
  const terminal = outer && (await terminalOf(outer.pid));
  return terminal && { name: terminal.name, jump: () => terminal.jump(), isInFront: () => Promise.resolve(false) };
};

/** The most exact first. */
const ADAPTERS = [tmux, zellij, kitty, wezterm, iterm, appleTerminal, ghostty, wholeApp, paneAround];
/** A multiplexer can be attached from inside itself. */
const MAX_NESTING = 4;

async function findApp(whereabouts: Whereabouts): Promise<App | undefined> {
  const { platform } = whereabouts.machine;
  if (platform === 'darwin') return findMacApp(whereabouts);
  return platform === 'win32' ? findWindowsApp(whereabouts) : findX11App(whereabouts);
}

async function adapt(adapter: Adapter, surroundings: Surroundings): Promise<Terminal | undefined> {
  const terminal = await adapter(surroundings);
  return terminal && { ...terminal, isInFront: () => terminal.isInFront().catch(() => false) };
}

async function locate(clues: TerminalClues, machine: Machine, nesting: number): Promise<Terminal | undefined> {
  if (nesting > MAX_NESTING) return undefined;
  const processes = await listProcesses(machine).catch(() => []);
  const process = processes.find(({ pid }) => pid === clues.pid);
  if (!process) return undefined;
  const variables = await readVariables(process.pid, clues.variables ?? {}, machine);
  const ancestors = ancestorsOf(process, processes);
  const whereabouts = { process, ancestors, processes, variables, cwd: clues.cwd, machine };
  const surroundings = {
    ...whereabouts,
    app: await findApp(whereabouts),
    terminalOf: (pid: number) => locate({ pid }, machine, nesting + 1),
  };
  for (const adapter of ADAPTERS) {
    const terminal = await adapt(adapter, surroundings).catch(() => undefined);
    if (terminal) return terminal;
  }
  return undefined;
}

/** Undefined when nothing can be reached. It never fails, and its result holds for the life of the process. */
export function findTerminal(
  clues: TerminalClues,
  environment: Environment,
  machine: Machine = machineOf(environment),
): Promise<Terminal | undefined> {
  return locate(clues, machine, 0);
}
