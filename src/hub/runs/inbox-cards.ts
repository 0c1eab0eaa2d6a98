import { type FSWatcher, mkdirSync, watch } from 'node:fs';
import pLimit from 'p-limit';
import type { Undo } from '../../core/clock.ts';
import type { Answer } from '../../core/commands.ts';
import type { Store } from '../../core/store/store.ts';
import { errorMessage } from '../../core/text.ts';
import { systemClock } from '../../link/system-clock.ts';
import { lazyBody } from '../hooks/request-body.ts';
import type { LoadRiskChecker, RiskChecker } from '../hooks/risks.ts';
import type { Environment } from '../machine/environment.ts';
import { errorCode } from '../machine/files.ts';
import { findRepository, placeOfRepository } from '../machine/git.ts';
import { deferredAskOf } from './deferred-ask.ts';
import type { DeferredCall } from './formats.ts';
import { Inbox, runIdOf, type Standing } from './inbox.ts';

/** No file changes when a runner is killed, so a run that is under way is looked at again. */
const LOOK_AGAIN_MS = 2000;

/** Keeps one card in the store for each run that waits. The run's id is its session's, which no hook event can end. */
class InboxCards {
  readonly #store: Store;
  readonly #inbox: Inbox;
  readonly #loadChecker: LoadRiskChecker;
  /** Run id to request id. */
  readonly #cards = new Map<string, string>();
  readonly #changed = new Set<string>();
  readonly #timers = new Map<string, Undo>();
  #watcher: FSWatcher | undefined;
  readonly #inTurn = pLimit(1);
  #isStopped = false;

  constructor(store: Store, folder: string, loadChecker: LoadRiskChecker) {
    this.#store = store;
    this.#loadChecker = loadChecker;
    this.#inbox = new Inbox(folder, (text) => store.notify({ tone: 'warning', text }));
    this.#enqueue(() => this.#watch());
  }

  stop(): void {
    this.#isStopped = true;
    this.#watcher?.close();
    for (const stopTimer of this.#timers.values()) stopTimer();
  }

  #enqueue(step: () => Promise<void>): void {
    this.#inTurn(() => (this.#isStopped ? undefined : step())).catch((error) => this.#complain(error));
  }

  #complain(error: unknown): void {
    this.#store.notify({ tone: 'warning', text: `Cannot show the calls of \`cay run\`: ${errorMessage(error)}` });
  }

  async #watch(): Promise<void> {
    const { folder } = this.#inbox;
    this.#watcher?.close();
    try {
      mkdirSync(folder, { mode: 0o700 });
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    this.#watcher = watch(folder, { persistent: false }, (_, name) => {
      const id = runIdOf(name ?? '');
      if (id) this.#refreshSoon(id);
      // An event that names nothing, or the folder itself, which may have been deleted.
      else if (!name || folder.endsWith(name)) this.#enqueue(() => this.#watch());
    }).on('error', (error) => this.#complain(error));
    await this.#refresh([...new Set([...this.#cards.keys(), ...(await this.#inbox.ids())])]);
  }

  #refreshSoon(id: string): void {
    if (this.#changed.has(id)) return;
    this.#changed.add(id);
    this.#enqueue(() => {
      this.#changed.delete(id);
      return this.#refresh([id]);
    });
  }

  #lookAgain(id: string): void {
    this.#timers.set(
      id,
      systemClock.after(LOOK_AGAIN_MS, () => this.#refreshSoon(id)),
    );
  }

  async #refresh(ids: readonly string[]): Promise<void> {
    const standings = await this.#inbox.standings(ids);
    const checker = standings.some(({ request }) => request) ? await this.#loadChecker() : undefined;
    if (this.#isStopped) return;
    const waiting = new Set(standings.map(({ state, request }) => state === 'waiting' && request?.id));
    for (const id of ids) {
      this.#timers.get(id)?.();
      this.#timers.delete(id);
      const shown = this.#cards.get(id);
      if (shown && !waiting.has(shown)) this.#store.endSession(id, 'settled-elsewhere');
    }
    for (const standing of standings) {
      const { files, state, request } = standing;
      if (state === 'running') this.#lookAgain(files.id);
      // Asked once more, since the card may have been answered while the files were read.
      else if (request && checker && !this.#cards.has(files.id) && files.isOpen(request.id))
        this.#show(standing, request, checker);
    }
  }

  #show({ files, run }: Standing, request: DeferredCall, checker: RiskChecker): void {
    const { id } = files;
    const { ask, blocks } = deferredAskOf(request, run, checker);
    const isHeld = this.#store.hold({ sessionId: id, cwd: run.cwd, host: 'headless' }, ask, {
      body: lazyBody(blocks),
      record: (answer: Answer) =>
        files.addAnswer({
          requestId: request.id,
          isAllowed: answer.type === 'allow',
          message: answer.type === 'deny' ? answer.message : undefined,
        }),
      respond: (answer) => {
        const wasShown = this.#cards.delete(id);
        queueMicrotask(() => this.#store.endSession(id, 'released')); // after the store has told of the settlement
        // The call waits all the same when the store lets go of it, or has no room for it.
        if (!wasShown) this.#lookAgain(id);
        else if (!answer) this.#refreshSoon(id);
      },
    });
    if (!isHeld) return;
    this.#cards.set(id, request.id);
    void this.#locate(id, run.cwd);
  }

  async #locate(id: string, cwd: string): Promise<void> {
    const place = await placeOfRepository((await findRepository(cwd)) ?? cwd);
    this.#store.setPlace(id, { ...place, project: place.project || cwd });
  }
}

export function showDeferredCalls(store: Store, { folder }: Environment, loadChecker: LoadRiskChecker): Undo {
  const cards = new InboxCards(store, folder, loadChecker);
  return () => cards.stop();
}
