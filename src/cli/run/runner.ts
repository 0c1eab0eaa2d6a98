import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { resumeArguments } from '../../claude/run/arguments.ts';
import { Printer } from '../../claude/run/printer.ts';
import { waitingStep } from '../../claude/tools.ts';
import { shortId } from '../../core/text.ts';
import { type Environment, pathsOf } from '../../hub/machine/environment.ts';
import type { DeferredCall, Run } from '../../hub/runs/formats.ts';
import { type Standing, standingOf, stopAt } from '../../hub/runs/inbox.ts';
import { disown, keepOwning, own } from '../../hub/runs/owner.ts';
import { type RunFiles, RunGone } from '../../hub/runs/run-files.ts';
import { isListening } from '../../hub/server/is-listening.ts';
import { Interruption } from './interruption.ts';
import { forgetSettings, prepareLaunch } from './launch.ts';
import { exitCodeOf, Leg } from './leg.ts';
import { progress } from './progress.ts';

/** EX_TEMPFAIL, which schedulers know as "try again later". */
export const WAITING_EXIT_CODE = 75;
const ANSWER_LOOK_MS = 200;

export const newId = (): string => randomBytes(8).toString('hex');

/** Takes a run from leg to leg. Each of its methods that ends the run's time in this process gives the exit status. */
export class Runner {
  readonly #environment: Environment;
  readonly #files: RunFiles;
  readonly #printer: Printer;
  readonly #detaches: boolean;
  readonly #interruption = new Interruption();

  constructor(environment: Environment, files: RunFiles, { output, detaches }: Pick<Run, 'output' | 'detaches'>) {
    this.#environment = environment;
    this.#files = files;
    this.#detaches = detaches;
    this.#printer = new Printer(output, (text) => process.stdout.write(text));
  }

  async begin(run: Run, opening: readonly string[]): Promise<number> {
    await this.#files.create();
    return this.#owning(async () => (await this.#runLeg(run, opening)) ?? this.#goOn());
  }

  resume(): Promise<number> {
    return this.#owning(() => this.#goOn());
  }

  async leaveWaiting(run: Run, request: DeferredCall, state = 'is waiting'): Promise<number> {
    await this.#announce(request, state);
    this.#sayHowToResume();
    this.#printer.finishWaiting({ runId: run.id, requestId: request.id, sessionId: request.sessionId }, run.denials);
    return WAITING_EXIT_CODE;
  }

  async #owning(work: () => Promise<number>): Promise<number> {
    const files = this.#files;
    const stopBeating = keepOwning(files);
    try {
      await this.#own();
      return await work();
    } finally {
      stopBeating();
      // Ctrl-C gives the run up. Any other signal may be a machine shutting down, which a run outlives.
      if (this.#interruption.signal === 'SIGINT') await files.remove();
      await disown(files);
    }
  }

  async #own(claudePid?: number): Promise<void> {
    if (!this.#files.exists) throw new RunGone(this.#files.id);
    await own(this.#files, claudePid);
  }

  async #goOn(): Promise<number> {
    for (;;) {
      await this.#own(); // again: while this process was suspended, another may have taken over
      const standing = await standingOf(this.#files);
      if (!standing) throw new RunGone(this.#files.id);
      const status = await this.#step(standing);
      if (status !== undefined) return status;
    }
  }

  async #step({ run, state, request }: Standing): Promise<number | undefined> {
    const { signal } = this.#interruption;
    if (signal) {
      if (signal !== 'SIGINT') this.#sayHowToResume();
      return exitCodeOf(signal);
    }
    if (!run.stop) {
      await this.#files.remove();
      throw new Error(`Run ${run.id} was killed before it came to a gate. Start it anew.`);
    }
    if (state !== 'waiting' || !request) {
      progress(`Resuming run ${run.id}.`);
      return this.#runLeg(run, resumeArguments(run.stop.sessionId), request);
    }
    await this.#files.save(run);
    if (this.#detaches) return this.leaveWaiting(run, request);
    await this.#announce(request, 'is waiting');
    while (this.#files.isOpen(request.id) && !this.#interruption.signal) await sleep(ANSWER_LOOK_MS);
    return undefined;
  }

  /** Gives no exit status when the leg stopped at a gate. */
  async #runLeg(run: Run, opening: readonly string[], resumed?: DeferredCall): Promise<number | undefined> {
    const files = this.#files;
    const interruption = this.#interruption;
    const id = newId();
    const wasSpent = resumed !== undefined && (await files.isSpent(resumed.id));
    let leg: Leg | undefined;
    try {
      await files.save({ ...run, leg: id });
      const launch = await prepareLaunch(this.#environment, files, run, id).catch((error) => {
        if (!interruption.signal) throw error;
      });
      if (!launch || interruption.signal) return exitCodeOf(interruption.signal ?? 'SIGINT');
      const child = launch.start(opening, run.stop ? 'ignore' : 'inherit');
      leg = new Leg(child, { files, run, id, resumed, printer: this.#printer, interruption });
      // Should this process be killed, no one may resume the session while that one still runs.
      const [status] = await Promise.all([leg.follow(), this.#own(child.pid).catch(() => {})]);
      if (leg.failure) throw leg.failure;
      if (leg.deferred) return undefined;
      this.#printer.finish();
      if (status === 0 && resumed && !interruption.signal && !(await files.isSpent(resumed.id)))
        throw new Error('Claude Code resumed without asking the gate, so the answer was not delivered.');
      return status;
    } finally {
      await forgetSettings(files);
      await this.#noteEnd(run, leg, leg !== undefined && (leg.hasResumedCallEnded || wasSpent));
    }
  }

  /** A leg that ended before it got to its call leaves the run as it was, so that the answer is not lost. */
  async #noteEnd(run: Run, leg: Leg | undefined, isPastStop: boolean): Promise<void> {
    if (leg?.deferred) {
      await this.#files.save({ ...run, stop: stopAt(leg.deferred), denials: leg.denials });
      if (!leg.failure) return;
    } else if (!run.stop || isPastStop || this.#interruption.signal === 'SIGINT') return this.#files.remove();
    else await this.#files.save(run);
    this.#sayHowToResume();
  }

  async #announce(request: DeferredCall, state: string): Promise<void> {
    const id = shortId(request.id);
    progress(`Run ${this.#files.id} ${state}. ${waitingStep(request)}`);
    progress(`Answer in the island, or with \`cay allow ${id}\` or \`cay deny ${id}\`.`);
    if (!(await isListening(pathsOf(this.#environment).socket)))
      progress('Cay is not running. Start `cay` or `cay serve` to answer.');
  }

  #sayHowToResume(): void {
    progress(`The run is kept. \`cay run --resume ${this.#files.id}\` goes on with it.`);
  }
}
