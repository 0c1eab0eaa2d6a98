import { basename } from 'node:path';
import type { SessionStatus } from '../../claude/status-file.ts';
import { isAtWork } from '../../core/attention.ts';
import type { Clock, Undo } from '../../core/clock.ts';
import type { Origin } from '../../core/events.ts';
import type { Store } from '../../core/store/store.ts';
import { findRepository, placeOfRepository } from '../machine/git.ts';
import { isAlive, readLiveStatuses, readStatus } from './status-files.ts';

export interface Clues {
  /** Not a number when the hook did not say. */
  readonly pid: number;
  readonly configFolder: string | undefined;
}

interface Tracked {
  configFolder: string;
  pid?: number;
  cwd?: string;
  root?: string;
  seenAt: number;
}

const SWEEP_MS = 2000;
/** Events and the status file are written apart, so the file is believed only once events have stopped. */
const QUIET_MS = 1500;
/** With no process to watch, as in a container, a session goes after this long without a word. */
const UNWATCHED_LIFE_MS = 6 * 3_600_000;

/** Learns what hooks do not say about a session: its place in git, its process, and when that process is gone. */
export class SessionTracker {
  readonly #tracked = new Map<string, Tracked>();
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #configFolder: string;
  #stopSweep: Undo | undefined;

  constructor(store: Store, clock: Clock, configFolder: string) {
    this.#store = store;
    this.#clock = clock;
    this.#configFolder = configFolder;
  }

  /** `isMilestone` is false for the tool events that make up most of the traffic, which touch no file. */
  saw({ sessionId, cwd, subagent }: Origin, clues: Clues, isMilestone: boolean): void {
    const known = this.#tracked.get(sessionId);
    const tracked = known ?? { configFolder: this.#configFolder, seenAt: 0 };
    tracked.seenAt = this.#clock.now();
    if (known && !isMilestone) return;
    if (!this.#store.peek(sessionId)) return void this.#tracked.delete(sessionId);

    this.#tracked.set(sessionId, tracked);
    tracked.configFolder = clues.configFolder ?? tracked.configFolder;
    if (isAlive(clues.pid)) tracked.pid = clues.pid;
    if (!subagent || !known) tracked.cwd = cwd ?? tracked.cwd;
    void this.#locate(sessionId, tracked);
    if (tracked.pid === undefined) void this.status(sessionId);
    this.#stopSweep ??= this.#clock.after(SWEEP_MS, () => this.#sweep());
  }

  async findStatus(
    sessionId: string,
    { configFolder }: Pick<Clues, 'configFolder'>,
  ): Promise<SessionStatus | undefined> {
    const statuses = await readLiveStatuses(configFolder ?? this.#configFolder);
    return statuses.find((status) => status.sessionId === sessionId);
  }

  /** A fresh read of what the session says of itself. */
  async status(sessionId: string): Promise<SessionStatus | undefined> {
    const tracked = this.#tracked.get(sessionId);
    if (!tracked) return undefined;
    const status = await (tracked.pid
      ? readStatus(tracked.configFolder, tracked.pid)
      : this.findStatus(sessionId, tracked));
    if (status?.sessionId !== sessionId) return undefined;
    tracked.pid = status.pid;
    return status;
  }

  async pidOf(sessionId: string): Promise<number | undefined> {
    return this.#tracked.get(sessionId)?.pid ?? (await this.status(sessionId))?.pid;
  }

  stop(): void {
    this.#stopSweep?.();
    this.#tracked.clear();
  }

  async #locate(sessionId: string, tracked: Tracked): Promise<void> {
    if (!tracked.cwd) return;
    // A session that wanders out of its repository, or about a plain folder, keeps its name.
    const root = (await findRepository(tracked.cwd)) ?? tracked.root ?? tracked.cwd;
    tracked.root = root;
    const place = await placeOfRepository(root);
    this.#store.setPlace(sessionId, { ...place, project: place.project || basename(root) || root });
  }

  #sweep(): void {
    for (const [sessionId, tracked] of this.#tracked) void this.#check(sessionId, tracked);
    this.#stopSweep = this.#tracked.size > 0 ? this.#clock.after(SWEEP_MS, () => this.#sweep()) : undefined;
  }

  async #check(sessionId: string, tracked: Tracked): Promise<void> {
    const { pid, seenAt } = tracked;
    const session = this.#store.session(sessionId);
    const silence = this.#clock.now() - seenAt;
    const isGone = pid ? !isAlive(pid) : silence > UNWATCHED_LIFE_MS && !this.#store.isHolding(sessionId);
    if (!session || isGone) {
      this.#tracked.delete(sessionId);
      return this.#store.endSession(sessionId, 'settled-elsewhere');
    }

    // These correct only what is shown. They never settle a request.
    if (!pid || silence < QUIET_MS || !isAtWork(session)) return;
    const status = (await this.status(sessionId))?.status;
    if (tracked.seenAt !== seenAt || !this.#store.peek(sessionId)) return;
    if (status === 'idle') this.#store.report({ sessionId }, { type: 'wentQuiet' });
    if (status === 'busy' && session.state === 'waiting') this.#store.report({ sessionId }, { type: 'dialogClosed' });
  }
}
