import { Activity } from '../activity.ts';
import type { Origin, Report } from '../events.ts';
import type { Host, Session, SessionState } from '../model.ts';
import { plural } from '../text.ts';
import type { Place } from './labels.ts';
import { OpenCalls } from './open-calls.ts';

type Turn = Exclude<SessionState, 'waiting'>;

/** One session's progress, folded from its reports. */
export class LiveSession {
  readonly id: string;
  readonly calls = new OpenCalls();
  place: Place;
  label: string;
  readonly activity = new Activity();
  warning: string | undefined;
  undelivered: string | undefined;
  terminal: string | undefined;
  isStopping = false;
  meters: Pick<Session, 'model' | 'context'> = {};
  /** The newest turn that was seen to begin. */
  turnId: string | undefined;
  #isUnseen = false;
  #cwd = '';
  #startedIn: string | undefined;
  #host: Host = 'terminal';
  #mode: Pick<Origin, 'mode' | 'modeNote'> = {};
  #prompt: string | undefined;
  #turn: Turn = 'idle';
  #turnStep = 'Ready';
  /** Subagent id to type. */
  #subagents = new Map<string, string>();
  /** The agent's own open dialogs: subagent id (none for the main thread) to step. */
  readonly #dialogs = new Map<string | undefined, string>();
  #shown: Pick<Session, 'state' | 'since'> | undefined;

  constructor(id: string, place: Place, label: string) {
    this.id = id;
    this.place = place;
    this.label = label;
  }

  get host(): Host {
    return this.#host;
  }

  notice({ cwd, host, mode, modeNote, subagent }: Origin): void {
    this.#host = host ?? this.#host;
    if (subagent && this.#cwd) return;
    this.#cwd = cwd ?? this.#cwd;
    this.#startedIn ??= cwd;
    if (mode) this.#mode = { mode, modeNote };
  }

  markSeen(): void {
    this.#isUnseen = false;
  }

  /** The main thread or a subagent has shown that it is at work. */
  markBusy({ subagent }: Origin): void {
    if (!subagent) this.#setTurn('working', 'Thinking');
    // The agent's internal helpers have no type, and no event says when they start.
    else if (subagent.type) this.#subagents.set(subagent.id, subagent.type);
  }

  apply(origin: Origin, report: Report): void {
    const subagentId = origin.subagent?.id;
    switch (report.type) {
      case 'started':
      case 'ended':
        return;
      case 'prompted':
        if (report.prompt !== undefined) {
          this.#prompt = report.prompt;
          this.warning = undefined;
          this.undelivered = undefined;
          this.isStopping = false;
        }
        this.turnId = origin.turnId;
        this.#dialogs.delete(undefined);
        return this.markBusy(origin);
      case 'callStarted':
        this.calls.start(report.call, subagentId);
        this.activity.step(report.call.step);
        return this.markBusy(origin);
      case 'callsEnded':
        for (const { id } of report.calls) this.calls.end(id);
        this.#dialogs.delete(subagentId);
        if (report.trace) this.activity.trace(report.trace);
        // A batch is also reported after an interrupt, when the turn is over.
        if (report.ran) this.markBusy(origin);
        return;
      case 'dialogOpened':
        if (!this.#dialogs.has(subagentId)) this.#dialogs.set(subagentId, report.step);
        return;
      case 'dialogClosed':
        return this.#dialogs.clear();
      case 'turnEnded':
        this.#keepSubagents(new Map(report.runningSubagents.map(({ id, type }) => [id, type])));
        this.turnId = origin.turnId;
        this.isStopping &&= this.#subagents.size > 0;
        return this.#endTurn('done', 'Done');
      case 'turnFailed':
        return subagentId ? this.#endSubagent(subagentId) : this.#endTurn('failed', `Stopped: ${report.reason}`);
      case 'interrupted':
        return subagentId ? this.#endSubagent(subagentId) : this.#endTurn('idle', 'Interrupted');
      case 'stopped':
        return subagentId ? this.#endSubagent(subagentId) : this.#endTurn('idle', 'Stopped');
      case 'wentQuiet':
        this.#keepSubagents(new Map());
        this.#dialogs.clear();
        return this.apply(origin, { type: 'idleAtPrompt' });
      case 'idleAtPrompt':
        if (this.#turn === 'working') this.#endTurn('idle', 'Ready');
        return;
      case 'subagentStarted':
        return this.markBusy(origin);
      case 'subagentEnded':
        if (subagentId) this.#endSubagent(subagentId);
        return;
      case 'compacting':
        if (!subagentId) this.#setTurn('working', 'Compacting the conversation');
        return;
      case 'compacted':
        if (subagentId) return;
        return report.turnGoesOn ? this.markBusy(origin) : this.#endTurn('idle', 'Compacted');
    }
  }

  /** `waitingStep` is the step of the session's oldest held request, if it has one. */
  view(now: number, waitingStep: string | undefined): Session {
    const [state, step] = this.#progress(waitingStep);
    if (this.#shown?.state !== state) this.#shown = { state, since: now };
    return {
      id: this.id,
      label: this.label,
      project: this.place.project,
      cwd: this.#cwd,
      startedIn: this.#startedIn,
      root: this.place.root,
      branch: this.place.branch,
      terminal: this.terminal,
      isStopping: this.isStopping || undefined,
      host: this.#host,
      ...this.#shown,
      step,
      prompt: this.#prompt,
      ...this.#mode,
      warning: this.warning,
      undelivered: this.undelivered,
      isUnseen: this.#isUnseen && (state === 'done' || state === 'failed'),
      subagents: [...this.#subagents.values()],
      tasks: this.activity.taskProgress,
      ...this.meters,
    };
  }

  #progress(waitingStep: string | undefined): [SessionState, string] {
    const [dialogStep] = this.#dialogs.values();
    const waiting = waitingStep ?? dialogStep;
    if (waiting !== undefined) return ['waiting', waiting];
    if (this.#turn === 'working') return ['working', this.calls.latest?.step ?? this.#turnStep];
    if (this.#subagents.size === 0) return [this.#turn, this.#turnStep];
    return ['working', this.calls.latest?.step ?? `Running ${plural(this.#subagents.size, 'subagent')}`];
  }

  #setTurn(turn: Turn, step: string): void {
    this.#turn = turn;
    this.#turnStep = step;
  }

  #endTurn(turn: Turn, step: string): void {
    this.#setTurn(turn, step);
    this.#isUnseen = true;
    this.#dialogs.delete(undefined);
    this.calls.endAllOf(undefined);
  }

  #endSubagent(id: string): void {
    this.#subagents.delete(id);
    this.#dialogs.delete(id);
    this.calls.endAllOf(id);
  }

  #keepSubagents(running: Map<string, string>): void {
    for (const id of this.#subagents.keys()) if (!running.has(id)) this.#endSubagent(id);
    this.#subagents = running;
  }
}
