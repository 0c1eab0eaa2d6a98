import { setTimeout as sleep } from 'node:timers/promises';
import { SETTINGS_PICKUP_MS } from '../../claude/entries.ts';
import type { Undo } from '../../core/clock.ts';
import type { ConnectPreview, ConnectResult } from '../../core/commands.ts';
import type { Connection } from '../../core/model.ts';
import type { Store } from '../../core/store.ts';
import { type Environment, pathsOf } from '../environment.ts';
import { readToken } from '../tokens.ts';
import type { Connector } from './connector.ts';
import type { Records } from './records.ts';
import { startWatchdog } from './watchdog.ts';

/** The running hub's connections: it keeps the store, the reporting token and the watchdog in step with the files. */
export class LiveConnections {
  /** Undefined while nothing is connected, so that no hook gets in. */
  reportingToken: string | undefined;
  readonly #environment: Environment;
  readonly #connector: Connector;
  readonly #store: Store;
  #port: number | undefined;
  #stopWatchdog: Undo | undefined;

  constructor(environment: Environment, connector: Connector, store: Store) {
    this.#environment = environment;
    this.#connector = connector;
    this.#store = store;
  }

  async loadToken(): Promise<void> {
    this.reportingToken = await readToken(pathsOf(this.#environment).reportingToken);
  }

  /** Call it with the folder's lock held. */
  async start(records: Records, port: number): Promise<void> {
    this.#port = port;
    this.#stopWatchdog = startWatchdog(this.#environment);
    await this.#publish(await this.#connector.rewire(records, port));
  }

  refresh(): Promise<void> {
    return this.#connector.exclusively(async (records) =>
      this.#publish(await this.#connector.rewire(records, this.#port)),
    );
  }

  preview(): Promise<ConnectPreview> {
    return this.#connector.preview(this.#port);
  }

  connect(settingsPath: string | undefined, relayed: boolean | undefined): Promise<ConnectResult> {
    return this.#connector.exclusively(async (records) => {
      const result = await this.#connector.connect(
        records,
        this.#port,
        settingsPath ?? this.#environment.settingsPath,
        relayed,
      );
      const { changed: _, backupPath: __, ...connection } = result;
      await this.#publish([...this.#othersThan([connection.settingsPath]), connection]);
      return result;
    });
  }

  disconnect(settingsPath: string | undefined, only: boolean): Promise<string[]> {
    return this.#connector.exclusively(async (records) => {
      const paths = [
        settingsPath ?? this.#environment.settingsPath,
        ...(only ? [] : records.files.map((file) => file.settingsPath)),
      ];
      try {
        return await this.#connector.disconnect(records, paths);
      } finally {
        if (records.files.length === 0) {
          await this.#letSessionsGo();
          await this.#connector.revoke();
        }
        await this.#publish(
          this.#othersThan(paths.filter((path) => !records.files.some((file) => file.settingsPath === path))),
        );
      }
    });
  }

  /** Parks the hooks. Resolves when running sessions have stopped using them. */
  async stop(): Promise<void> {
    this.#port = undefined;
    await this.#connector.exclusively((records) => this.#connector.rewire(records, undefined));
    this.#stopWatchdog?.();
    await this.#letSessionsGo();
  }

  #othersThan(settingsPaths: readonly string[]): Connection[] {
    return this.#store.shared.connections.filter(({ settingsPath }) => !settingsPaths.includes(settingsPath));
  }

  async #publish(connections: readonly Connection[]): Promise<void> {
    await this.loadToken();
    this.#store.share({ connections });
  }

  /** Closing the door on a session that still has HTTP hooks would print errors in it. */
  async #letSessionsGo(): Promise<void> {
    const { sessions, connections } = this.#store.snapshot();
    const isBusy = sessions.some(({ state }) => state === 'working' || state === 'waiting');
    this.#store.clear();
    if (isBusy && connections.some(({ wiring }) => wiring === 'direct')) await sleep(SETTINGS_PICKUP_MS);
    this.#store.clear();
  }
}
