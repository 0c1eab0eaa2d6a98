/** What an adapter is given, and what it gives back. */
import type { Machine } from './machine.ts';
import type { Process } from './processes.ts';
import type { Variables } from './variables.ts';

export interface Terminal {
  readonly name: string;
  /** Goes to the pane, or as near as the host allows. Throws a message for people. */
  jump(): Promise<void>;
  /** Whether that very pane has the focus. False in any doubt. */
  isInFront(): Promise<boolean>;
  /** Only in hosts that can both type and read the screen. Use it through typing.ts. */
  readonly keyboard?: Keyboard;
}

export interface Keyboard {
  /** Whether what is typed now would go to the session's process. */
  reachesSession(): Promise<boolean>;
  /** With its styles as escape sequences, where the host has them. */
  readScreen(): Promise<string>;
  /** Each piece as a bracketed paste of its own. */
  paste(pieces: readonly string[]): Promise<void>;
  pressEnter(): Promise<void>;
}

/** The desktop application around a pane. */
export interface App {
  readonly name: string;
  /** The hint picks among its windows, where the system can tell them apart. */
  raise(hint?: { readonly id?: string; readonly title?: string }): Promise<void>;
  isActive(): Promise<boolean>;
  /** Whether it is known to show nothing but this session. */
  hasOnePane?(): Promise<boolean>;
}

/** Where a process lives. Variables are inherited and may be stale, so an adapter checks them against the rest. */
export interface Whereabouts {
  readonly process: Process;
  readonly ancestors: readonly Process[];
  readonly processes: readonly Process[];
  readonly variables: Variables;
  readonly cwd?: string;
  readonly machine: Machine;
}

export interface Surroundings extends Whereabouts {
  readonly app?: App;
  /** The terminal of another process: a multiplexer's client. */
  readonly terminalOf: (pid: number) => Promise<Terminal | undefined>;
}

/** Gives undefined, or fails, when the process is not in this host. */
export type Adapter = (surroundings: Surroundings) => Promise<Terminal | undefined> | Terminal | undefined;
