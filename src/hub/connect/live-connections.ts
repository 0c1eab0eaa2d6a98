import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { SETTINGS_PICKUP_MS } from '../../claude/settings/entries.ts';
import { isAtWork } from '../../core/attention.ts';
import type { Undo } from '../../core/clock.ts';
import type { ConnectPreview, ConnectResult } from '../../core/commands.ts';
import type { Connection } from '../../core/model.ts';
import type { Store } from '../../core/store/store.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { findClaude, installedClaudeVersion } from '../machine/programs.ts';
import { watchFiles } from '../machine/watch-files.ts';
import { startWatchdog } from '../relay/watchdog.ts';
import { readToken } from '../server/tokens.ts';
import type { Connector } from './connector.ts';
import type { Records } from './records.ts';
import { managedPaths } from './scopes.ts';
import type { Sighting } from './sightings.ts';

const SETTINGS_LOOK_MS = 1000;
/** A search of the PATH. Each session also tells its own version as it starts. */
const CLAUDE_LOOK_MS = 10_000;

/** The running hub's connections: it keeps the store, the reporting token and the watchdog in step with the files. */
export class LiveConnections {
  /** Undefined while nothing is connected, so that no hook gets in. */
  reportingToken: string | undefined;
  readonly #environment: Environment;
  readonly #connector: Connector;
  readonly #store: Store;
  #port: number | undefined;
  #stopWatchdog: Undo | undefined;
  #watchers: Undo[] = [];
  readonly #inTurn = pLimit(1);
  #nextReview: Promise<void> | undefined;
  #rewiredAt = -Infinity;

  constructor(environment: Environment, connector: Connector, store: Store) {
    this.#environment = environment;
    this.#connector = connector;
    this.#store = store;
  }

  async loadToken(): Promise<void> {
    this.reportingToken = await readToken(pathsOf(this.#environment).reportingToken);
  }

  /** It goes by the version on record, and asks the CLI afterwards. */
  async start(port: number): Promise<void> {
    this.#port = port;
    // Before any window opens: a process started beside a renderer can inherit its channel, and hide its crash while it lives.
    this.#stopWatchdog = startWatchdog(this.#environment);
    await this.#exclusively(async (records) => {
      await this.#publish(await this.#connector.rewire(records, this.#port, 'start'));
    });
    if (this.#port === undefined) return; // stopped meanwhile
    this.#watchers = [
      watchFiles(
        SETTINGS_LOOK_MS,
        async () => [...(await managedPaths(this.#environment)), ...this.#connector.watchedPaths],
        () => this.review(),
      ),
      watchFiles(
        CLAUDE_LOOK_MS,
        async () => [(await findClaude(this.#environment)) ?? ''],
        () => this.#learnVersion(),
      ),
    ];
  }

  /** After a change of Cay's own preferences. */
  refresh(): Promise<void> {
    return this.#exclusively(async (records) =>
      this.#publish(await this.#connector.rewire(records, this.#port, 'preference')),
    );
  }

  /** Applies the policy again. Calls that come while one is waiting its turn share it. */
  review(): Promise<void> {
    return (this.#nextReview ??= this.#inTurn(async () => {
      this.#nextReview = undefined;
      if (this.#port === undefined) return;
      const before = this.#store.shared.connections;
      const after = await this.#connector.review(this.#port);
      const wirings = (list: readonly Connection[]): string => list.map(({ wiring }) => wiring).join();
      if (wirings(before) !== wirings(after)) this.#rewiredAt = performance.now();
      await this.#publish(after);
    }));
  }

  /** Resolves with whether the hooks have only just changed, so that the session has yet to see it. */
  async suit(sighting: Sighting): Promise<boolean> {
    this.#connector.sightings.add(sighting, Date.now());
    await this.review();
    return performance.now() - this.#rewiredAt < SETTINGS_PICKUP_MS;
  }

  preview(): Promise<ConnectPreview> {
    return this.#connector.preview(this.#port);
  }

  async connect(settingsPath: string | undefined, relayed: boolean | undefined): Promise<ConnectResult> {
    const path = settingsPath ?? this.#environment.settingsPath;
    return this.#exclusively(async (records) => {
      const result = await this.#connector.connect(records, this.#port, path, relayed);
      const { changed: _, backupPath: __, ...connection } = result;
      const others = this.#store.shared.connections.filter((other) => other.settingsPath !== path);
      await this.#publish([...others, connection]);
      return result;
    });
  }

  disconnect(settingsPath: string | undefined, only: boolean): Promise<string[]> {
    return this.#exclusively(async (records) => {
      try {
        return await this.#connector.disconnect(records, settingsPath ?? this.#environment.settingsPath, only);
      } finally {
        if (records.files.length === 0) {
          await this.#letSessionsGo();
          await this.#connector.revoke();
        }
        const kept = new Set(records.files.map((file) => file.settingsPath));
        await this.#publish(this.#store.shared.connections.filter((connection) => kept.has(connection.settingsPath)));
      }
    });
  }

  /** Parks the hooks. Resolves when running sessions have stopped using them. */
  async stop(): Promise<void> {
    this.#port = undefined;
    for (const undo of this.#watchers) undo();
    await this.#exclusively((records) => this.#connector.rewire(records, undefined, 'park'));
    this.#stopWatchdog?.();
    await this.#letSessionsGo();
  }

  async #learnVersion(): Promise<void> {
    if (this.#store.shared.connections.length === 0) return;
    this.#connector.sightings.installedVersion = await installedClaudeVersion(this.#environment, false);
    await this.review();
  }

  #exclusively<Result>(work: (records: Records) => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => this.#connector.exclusively(work));
  }

  async #publish(unsorted: readonly Connection[]): Promise<void> {
    await this.loadToken();
    const connections = [...unsorted].sort((a, b) => (a.settingsPath < b.settingsPath ? -1 : 1));
    const before = this.#store.shared.connections;
    if (JSON.stringify(before) === JSON.stringify(connections)) return;
    this.#store.share({ connections });
    for (const { settingsPath, problem } of connections) {
      const wasSound = before.some((old) => old.settingsPath === settingsPath && !old.problem);
      if (problem && wasSound) this.#store.notify({ tone: 'warning', text: `${settingsPath}: ${problem}` });
    }
  }

  /** Closing the door on a session that still has HTTP hooks would print errors in it. */
  async #letSessionsGo(): Promise<void> {
    const { sessions, connections } = this.#store.snapshot();
    const isBusy = sessions.some(isAtWork);
    this.#store.clear();
    if (isBusy && connections.some(({ wiring }) => wiring === 'direct')) await sleep(SETTINGS_PICKUP_MS);
    this.#store.clear();
  }
}
