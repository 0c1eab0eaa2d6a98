/** What every surface sees. These shapes are public: `cay … --json` prints them. */

export type SessionState = 'idle' | 'working' | 'waiting' | 'done' | 'failed';

/** Where a session runs, which decides how long its requests may be held. */
export type Host = 'terminal' | 'editor' | 'headless';

export interface Session {
  readonly id: string;
  /** Unique among live sessions, and stable for as long as the session stays in its project. */
  readonly label: string;
  readonly project: string;
  readonly cwd: string;
  readonly branch?: string;
  readonly host: Host;
  readonly state: SessionState;
  /** When `state` last changed, in epoch milliseconds. */
  readonly since: number;
  readonly step: string;
  readonly prompt?: string;
  readonly mode?: string;
  /** Set in a permission mode that seldom or never asks. */
  readonly modeNote?: string;
  /** What went differently from the person's last answer. */
  readonly warning?: string;
}

export type RequestKind = 'permission';

/** An answer that a request accepts, with what a surface needs to draw its button. */
export type Offer = { readonly type: 'allow' | 'deny' | 'terminal'; readonly label: string };

export interface Request {
  readonly id: string;
  readonly kind: RequestKind;
  readonly sessionId: string;
  /** The type of the subagent that asks; absent for the main thread. */
  readonly subagent?: string;
  readonly tool: string;
  readonly title: string;
  /** The command, path or URL. */
  readonly summary: string;
  /** The summary is only the start; the body has the rest. */
  readonly isCut: boolean;
  readonly risks: readonly never[];
  readonly accepts: readonly Offer[];
  readonly createdAt: number;
}

export type Surface = 'island' | 'browser' | 'deck' | 'cli';

export type Outcome =
  | 'allowed'
  | 'denied'
  /** A person sent it to the terminal's own dialog. */
  | 'handed-over'
  /** The agent stopped waiting: it was answered there, or its turn or session ended. */
  | 'settled-elsewhere'
  /** Cay let go: the hold ran out, no surface was left, or Cay quit. */
  | 'released';

export interface Settlement {
  readonly id: string;
  readonly outcome: Outcome;
  readonly by?: Surface;
}

export interface Notice {
  readonly tone: 'info' | 'warning';
  readonly text: string;
  readonly sessionId?: string;
}

export type Wiring = 'direct' | 'relayed' | 'parked';

export interface Connection {
  readonly settingsPath: string;
  readonly wiring: Wiring;
  /** Why this wiring, when it is not the default. */
  readonly reason?: string;
  /** Why the hooks are not in place; connecting again repairs them. */
  readonly problem?: string;
}
