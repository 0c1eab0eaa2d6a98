import pLimit from 'p-limit';
import { asksSomething } from '../../core/attention.ts';
import type { Undo } from '../../core/clock.ts';
import type { Change } from '../../core/contract.ts';
import { type HistoryEntry, historyEntry } from '../../core/history.ts';
import type { Request } from '../../core/model.ts';
import type { Store } from '../../core/store/store.ts';
import { errorMessage } from '../../core/text.ts';
import { makePrivateFolder } from '../machine/files.ts';
import type { Log } from '../machine/log.ts';
import { appendEntry, pruneHistory, searchHistory } from './files.ts';

/** Writes each request and its outcome to the history, in order and in the background. */
export class HistoryRecorder {
  readonly #waiting = new Map<string, Request>();
  readonly #store: Store;
  readonly #folder: string;
  readonly #log: Log;
  readonly #unsubscribe: Undo;
  readonly #inTurn = pLimit(1);
  #prunedOn = '';

  constructor(store: Store, folder: string, log: Log) {
    this.#store = store;
    this.#folder = folder;
    this.#log = log;
    this.#unsubscribe = store.subscribe((changes) => changes.forEach((change) => this.#follow(change)));
  }

  search(search: string, limit: number): Promise<HistoryEntry[]> {
    return this.#written().then(() => searchHistory(this.#folder, search, limit));
  }

  clear(): Promise<void> {
    return this.#inTurn(() => pruneHistory(this.#folder, 0, Date.now()));
  }

  stop(): Promise<void> {
    this.#unsubscribe();
    return this.#written();
  }

  #written(): Promise<void> {
    return this.#inTurn(() => {});
  }

  #follow(change: Change): void {
    if (change.type === 'request') this.#waiting.set(change.request.id, change.request);
    if (change.type === 'shared' && change.shared.preferences) this.#enqueue(() => this.#prune());
    if (change.type !== 'settled') return;

    const request = this.#waiting.get(change.id);
    this.#waiting.delete(change.id);
    // A plain finish that no one replied to was never a request to anyone.
    if (!request || !(asksSomething(request) || change.outcome === 'answered')) return;
    if (request.kind === 'deferred' && change.outcome === 'released') return; // it still waits, on disk
    if (this.#store.shared.preferences.historyDays === 0) return;
    const entry = historyEntry(request, change, this.#store.session(request.sessionId), Date.now());
    this.#enqueue(async () => {
      await makePrivateFolder(this.#folder);
      await appendEntry(this.#folder, entry);
      if (this.#prunedOn !== new Date().toDateString()) await this.#prune();
    });
  }

  #prune(): Promise<void> {
    this.#prunedOn = new Date().toDateString();
    return pruneHistory(this.#folder, this.#store.shared.preferences.historyDays, Date.now());
  }

  #enqueue(work: () => Promise<void>): void {
    this.#inTurn(work).catch((error) => this.#log.write(`history: ${errorMessage(error)}`));
  }
}
