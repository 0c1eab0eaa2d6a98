/** What every surface sees. These shapes are public: `cay … --json` prints them. */

import type { Offer } from './offers.ts';
import type { Picks } from './picks.ts';
import type { Risk } from './risk/risk.ts';

export type SessionState = 'idle' | 'working' | 'waiting' | 'done' | 'failed';

/** Where a session runs, which decides how long its requests may be held. */
export type Host = 'terminal' | 'editor' | 'headless';

export interface Session {
  readonly id: string;
  /** Unique among live sessions, and stable for as long as the session stays in its project. */
  readonly label: string;
  readonly project: string;
  readonly cwd: string;
  /** The folder in which it was first seen, whose guard stays with it. */
  readonly startedIn?: string;
  /** The project's folder; for a worktree, that of its main repository. */
  readonly root?: string;
  readonly branch?: string;
  /** The name of its terminal, when Cay can go there. */
  readonly terminal?: string;
  /** A person has asked it to stop, and no tool call runs until its next prompt. */
  readonly isStopping?: boolean;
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
  /** A reply that the agent has not taken. */
  readonly undelivered?: string;
  /** Done or failed, and no one has looked yet. */
  readonly isUnseen: boolean;
  /** The types of the subagents at work. */
  readonly subagents: readonly string[];
  readonly tasks?: { readonly done: number; readonly total: number; readonly current?: string };
  readonly model?: string;
  /** How full the context window is, from 0 to 100. */
  readonly context?: number;
}

export interface UsageWindow {
  readonly percent: number;
  /** In epoch milliseconds. */
  readonly resetsAt?: number;
}

export interface Usage {
  readonly fiveHour?: UsageWindow;
  readonly sevenDay?: UsageWindow;
}

export type RequestKind = 'permission' | 'question' | 'plan' | 'deferred' | 'reply';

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
  /** An empty list never means safe. With any, approving takes a press-and-hold. */
  readonly risks: readonly Risk[];
  readonly accepts: readonly Offer[];
  readonly picks?: Picks;
  /** The person may be looking at its dialog in the terminal, so it opens no card and makes no sound yet. */
  readonly isHushed?: boolean;
  readonly createdAt: number;
}

/** Typed into the terminal as the person's own message, or passed by a hook as a note. */
export type ReplyRoute = 'typed' | 'note';

export type Surface = 'island' | 'browser' | 'deck' | 'cli';

export type Outcome =
  | 'allowed'
  | 'denied'
  | 'answered'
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
  /** The lasting change that the answer made, in words. */
  readonly rule?: string;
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
