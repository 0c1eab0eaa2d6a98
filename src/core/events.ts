/** What an agent tells Cay, in terms that belong to no agent in particular. */
import type { Trace } from './activity.ts';
import type { Host, Request } from './model.ts';

export interface Subagent {
  readonly id: string;
  readonly type: string;
}

export interface Origin {
  readonly sessionId: string;
  readonly cwd?: string;
  readonly host?: Host;
  readonly mode?: string;
  readonly modeNote?: string;
  readonly subagent?: Subagent;
  readonly turnId?: string;
}

export interface ToolCall {
  readonly id: string;
  readonly tool: string;
  /** Equal for equal tool and input. A request names no call, so this is how it finds its own. */
  readonly fingerprint: string;
  readonly step: string;
}

export interface EndedCall {
  readonly id: string;
  /** Lazy: it is needed only for a call whose start Cay missed. */
  readonly fingerprint: () => string;
}

export type Report =
  | { readonly type: 'started' }
  | { readonly type: 'ended' }
  /** `prompt` is absent for a turn that a machine began. */
  | { readonly type: 'prompted'; readonly prompt?: string }
  | { readonly type: 'callStarted'; readonly call: ToolCall }
  | { readonly type: 'callsEnded'; readonly calls: readonly EndedCall[]; readonly ran: boolean; readonly trace?: Trace }
  /** The agent shows a dialog of its own. */
  | { readonly type: 'dialogOpened'; readonly step: string }
  | { readonly type: 'dialogClosed' }
  | { readonly type: 'turnEnded'; readonly runningSubagents: readonly Subagent[] }
  | { readonly type: 'turnFailed'; readonly reason: string }
  | { readonly type: 'interrupted' }
  /** A call was refused because a person had asked the session to stop. */
  | { readonly type: 'stopped' }
  /** The main thread waits for a prompt, though subagents may still run. */
  | { readonly type: 'idleAtPrompt' }
  /** The agent seems idle, or an event was unreadable: nothing should go on reading as "working". */
  | { readonly type: 'wentQuiet' }
  | { readonly type: 'subagentStarted' }
  | { readonly type: 'subagentEnded' }
  | { readonly type: 'compacting' }
  | { readonly type: 'compacted'; readonly turnGoesOn: boolean };

export interface Ask
  extends Pick<Request, 'kind' | 'tool' | 'title' | 'summary' | 'isCut' | 'accepts' | 'risks' | 'isHushed'> {
  /** Given only for a request that outlives the hub, and so keeps its id. */
  readonly id?: string;
  readonly fingerprint: string;
  /** The session's step while it waits, such as "Wants to run npm test". */
  readonly step: string;
}
