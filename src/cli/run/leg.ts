/** Follows one `claude` process from its start to its exit. */

import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { parseObject } from '../../claude/json.ts';
import type { Printer } from '../../claude/run/printer.ts';
import { absentTools, gateOf } from '../../claude/run/rules.ts';
import { type StreamEvent, streamEventOf } from '../../claude/run/stream.ts';
import type { DeferredCall, Run } from '../../hub/runs/formats.ts';
import { type RunFiles, RunGone, requestIdOf } from '../../hub/runs/run-files.ts';
import type { Interruption } from './interruption.ts';
import { progress } from './progress.ts';

const GRACE_MS = 10_000;
/** Claude Code waits for its background commands, and a server that the model started would never end. */
const LINGER_MS = 5000;
/** A terminal sends Ctrl-C to Claude Code too, and a second one would cut its way out short. */
const OWN_CTRL_C_MS = 3000;
const CANCEL_LOOK_MS = 500;

export const exitCodeOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** Not `readline`, which also ends a line at characters that JSON may hold as they are. */
async function* linesOf(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const [first, ...others] = chunk.split('\n');
    unfinished += first;
    for (const next of others) {
      yield unfinished;
      unfinished = next;
    }
  }
  if (unfinished) yield unfinished;
}

export interface LegParts {
  readonly files: RunFiles;
  readonly run: Run;
  readonly id: string;
  /** The call that the leg resumes at. */
  readonly resumed: DeferredCall | undefined;
  readonly printer: Printer;
  readonly interruption: Interruption;
}

export class Leg {
  /** The call at which Claude Code stopped. */
  deferred: DeferredCall | undefined;
  denials: readonly unknown[];
  hasResumedCallEnded = false;
  /** Why the leg cannot count as a success, whatever its exit status. */
  failure: Error | undefined;
  readonly #parts: LegParts;
  readonly #child: ChildProcess;
  readonly #said = new Set<string>();
  #hasGateAnswered = false;
  #hasGateDeferred = false;

  constructor(child: ChildProcess, parts: LegParts) {
    this.#child = child;
    this.#parts = parts;
    this.denials = parts.run.denials;
  }

  /** Resolves with the exit status. */
  async follow(): Promise<number> {
    const { files, interruption } = this.#parts;
    const child = this.#child;
    const stopForwarding = interruption.subscribe(
      (signal) => void setTimeout(() => this.#stop(signal), signal === 'SIGINT' ? OWN_CTRL_C_MS : 0).unref(),
    );
    const look = setInterval(() => files.exists || this.#fail(new RunGone(files.id)), CANCEL_LOOK_MS);
    try {
      await Promise.all([once(child, 'exit'), this.#read().catch((error: Error) => this.#fail(error))]);
    } finally {
      clearInterval(look);
      stopForwarding();
    }
    return child.signalCode ? exitCodeOf(child.signalCode) : (child.exitCode ?? 1);
  }

  async #read(): Promise<void> {
    const { printer, run } = this.#parts;
    for await (const line of linesOf(this.#child.stdout?.setEncoding('utf8') ?? [])) {
      const message = parseObject(line);
      const event = message && streamEventOf(message);
      if (event) await this.#take(event);
      if (!message || (event?.type !== 'deferred' && event?.type !== 'turnEnded')) printer.line(line, message);
      else if (!this.deferred && !this.failure) printer.result(message, run.denials);
    }
  }

  async #take(event: StreamEvent): Promise<void> {
    const { files, run, id, resumed, interruption } = this.#parts;
    switch (event.type) {
      case 'began': {
        const gates = run.rules.map((rule) => gateOf(rule, run.cwd));
        for (const tool of resumed ? [] : absentTools(gates, event.tools))
          this.#say(`This run has no tool named ${tool}, so that gate catches nothing.`);
        return;
      }
      case 'gateAnswered':
        this.#hasGateAnswered = true;
        this.#hasGateDeferred ||= event.hasDeferred;
        return this.#say(event.notes);
      case 'gateFailed':
        if (!interruption.signal) this.#fail(new Error(`The gate failed, so the run was stopped: ${event.reason}`));
        return;
      case 'denied':
        // The gate hears of the prompt, or of the resumed call, before anything can be denied.
        if (!this.#hasGateAnswered) this.#fail(new Error(`Hooks are off, so a ${event.tool} call was denied.`));
        else if (event.isByRule) this.#say(`A permission rule denied a ${event.tool} call without asking the gate.`);
        return;
      case 'callsEnded':
        if (resumed && event.callIds.includes(resumed.callId)) this.hasResumedCallEnded = true;
        // A call that the gate deferred ends when another was deferred first, or when another hook denied it.
        if (this.#hasGateDeferred) for (const callId of event.callIds) await files.withdraw(requestIdOf(id, callId));
        return;
      case 'deferred':
        this.deferred = await files.request(requestIdOf(id, event.callId));
        this.denials = [...this.denials, ...event.denials];
        if (this.deferred) setTimeout(() => this.#stop('SIGTERM'), LINGER_MS).unref();
        return;
      case 'turnEnded':
        if (!this.deferred || !event.isModels) return;
        this.deferred = undefined;
        return this.#fail(new Error('Claude Code went on past the deferred call, which did not run.'));
    }
  }

  #say(text: string): void {
    if (text && !this.#said.has(text)) progress(text);
    this.#said.add(text);
  }

  #fail(error: Error): void {
    if (this.failure) return;
    this.failure = error;
    this.#stop('SIGTERM');
  }

  #stop(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
    setTimeout(() => this.#child.kill('SIGKILL'), GRACE_MS).unref();
  }
}
