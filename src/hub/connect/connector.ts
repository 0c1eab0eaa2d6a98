import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cayEntriesIn, type Entry, groupByEvent, STATUS_LINE, wiringOf } from '../../claude/settings/entries.ts';
import { areSameEntries, areSameHooks, withoutStatusLine } from '../../claude/settings/same-entries.ts';
import { addEntries, parseSettings, removeEntries, UNKNOWN_ORIGINAL } from '../../claude/settings/settings-text.ts';
import type { ConnectPreview, ConnectResult } from '../../core/commands.ts';
import type { Connection } from '../../core/model.ts';
import { errorMessage } from '../../core/text.ts';
import { type Environment, type Paths, pathsOf } from '../machine/environment.ts';
import { makePrivateFolder, withLock, writeWhole } from '../machine/files.ts';
import { installedClaudeVersion } from '../machine/programs.ts';
import { writeLauncher } from '../relay/launcher.ts';
import { ensureToken, readToken } from '../server/tokens.ts';
import { backUp } from './backups.ts';
import { type Plan, planFor } from './plan.ts';
import { type FileRecord, type Records, readRecords, writeRecords } from './records.ts';
import { type Revision, readSettingsText, reviseSettings } from './settings-file.ts';
import { Sightings } from './sightings.ts';

/** The hub's port, or nothing when no hub is running. */
type Port = number | undefined;

/** Why a file is looked at. Only `connect` is a person's wish for the hooks to be there. */
type Occasion = 'connect' | 'start' | 'review' | 'preference' | 'park';

const ENTRIES_GONE = "Cay's hooks have been removed from this file.";
const ENTRIES_CHANGED = "Something else has changed Cay's hooks in this file.";

const asStored = (file: FileRecord): unknown => JSON.parse(JSON.stringify(file));

/** Edits settings files. The hub, the command line and the watchdog all use it, one at a time under the folder's lock. */
export class Connector {
  readonly sightings = new Sightings();
  /** The entries that each file was last left with, by which another program's change is known. */
  readonly #written = new Map<string, readonly Entry[]>();
  #files: readonly FileRecord[] = [];
  readonly #environment: Environment;
  readonly #paths: Paths;
  readonly #warn: (message: string) => void;

  constructor(environment: Environment, warn: (message: string) => void) {
    this.#environment = environment;
    this.#paths = pathsOf(environment);
    this.#warn = warn;
  }

  /** The user's and the projects' settings files that the policy reads. */
  get watchedPaths(): string[] {
    const recorded = this.#files.flatMap(({ settingsPath, projectFiles = [] }) => [settingsPath, ...projectFiles]);
    return [...recorded, ...this.sightings.projectFiles];
  }

  /** Every other method that writes, except `review`, must be called inside this. */
  async exclusively<Result>(work: (records: Records) => Promise<Result>): Promise<Result> {
    await makePrivateFolder(this.#environment.folder);
    return withLock(this.#paths.connections, async () => {
      const records = await readRecords(this.#paths.connections, this.#warn);
      // Cay's folder was deleted under a running hub, which must still park what it wrote.
      if (records.files.length === 0 && this.#files.length > 0)
        await writeRecords(this.#paths.connections, Object.assign(records, { files: [...this.#files] }));
      return work(records).finally(() => (this.#files = records.files));
    });
  }

  async preview(port: Port): Promise<ConnectPreview> {
    const { settingsPath } = this.#environment;
    const claudeVersion = await installedClaudeVersion(this.#environment);
    const file = { settingsPath, isRelayedByChoice: false, claudeVersion, original: UNKNOWN_ORIGINAL };
    const plan = (text?: string): Promise<Plan> =>
      planFor(this.#environment, file, text, { port, token: '…' }, this.#warn);
    // A file that cannot be read is reported by Connect itself.
    const { entries } = await readSettingsText(settingsPath)
      .then(plan)
      .catch(() => plan());
    const hooks = Object.fromEntries(groupByEvent(entries));
    return {
      settingsPath,
      events: Object.keys(hooks),
      addition: JSON.stringify(
        { hooks, statusLine: entries.find(({ event }) => event === STATUS_LINE)?.hook },
        null,
        2,
      ),
    };
  }

  /** Left unsaid, `relayed` stays as it was last chosen. */
  async connect(
    records: Records,
    port: Port,
    settingsPath: string,
    relayed: boolean | undefined,
  ): Promise<ConnectResult> {
    const known = records.files.find((file) => file.settingsPath === settingsPath);
    this.sightings.installedVersion = await installedClaudeVersion(this.#environment);
    const file: FileRecord = {
      ...known,
      settingsPath,
      isRelayedByChoice: relayed ?? known?.isRelayedByChoice ?? false,
      original: known?.original ?? UNKNOWN_ORIGINAL,
    };
    await writeLauncher(this.#environment);
    try {
      return await this.#wire(records, file, port, 'connect');
    } catch (error) {
      if (!known) await this.#save(records, settingsPath, undefined);
      throw error;
    }
  }

  /** Brings every connected file up to date with the hub. A file whose entries someone removed is left alone. */
  async rewire(records: Records, port: Port, occasion: Exclude<Occasion, 'connect'>): Promise<Connection[]> {
    if (occasion === 'start' && records.files.length > 0) await writeLauncher(this.#environment);
    const connections: Connection[] = [];
    for (const file of records.files) {
      const { settingsPath, wiring, reason, problem } = await this.#wire(records, file, port, occasion).catch((error) =>
        this.#failed(file, error),
      );
      connections.push({ settingsPath, wiring, reason, problem });
    }
    this.#files = records.files;
    if (!connections.some(({ wiring, problem }) => wiring === 'direct' || (problem && problem !== ENTRIES_GONE))) {
      await rm(this.#paths.directMarker, { force: true });
    }
    return connections;
  }

  /** Like `rewire`, but takes the locks only when there is something to write: a crash while they are held delays parking. */
  async review(port: number): Promise<Connection[]> {
    const connections: Connection[] = [];
    for (const file of this.#files) {
      const connection = await this.#ifSettled(file, port).catch((error) => this.#failed(file, error));
      if (!connection) return this.exclusively((records) => this.rewire(records, port, 'review'));
      connections.push(connection);
    }
    return connections;
  }

  /** What is in a file and what belongs there. Throws when the file cannot be read. */
  async inspect(file: FileRecord, files: readonly FileRecord[], port: Port): Promise<Plan> {
    const token = (await readToken(this.#paths.reportingToken)) ?? '';
    const seen = this.sightings.applyTo(file, files, Date.now());
    return planFor(this.#environment, seen, await readSettingsText(file.settingsPath), { port, token }, this.#warn);
  }

  /** Clears that file, even with no record of it, and unless `only` every other. Resolves with those that changed. */
  async disconnect(records: Records, named: string, only: boolean): Promise<string[]> {
    const others = only ? [] : records.files.map((file) => file.settingsPath);
    const changed: string[] = [];
    const failures: string[] = [];
    for (const settingsPath of new Set([named, ...others])) {
      const known = records.files.find((file) => file.settingsPath === settingsPath);
      try {
        const hasEntries = await this.#hasEntries(settingsPath).catch(() => known !== undefined);
        const original = known?.original ?? UNKNOWN_ORIGINAL;
        const revise = async (text: string | undefined): Promise<Revision> => ({ text: removeEntries(text, original) });
        if (hasEntries && (await reviseSettings(settingsPath, revise))) changed.push(settingsPath);
        await this.#save(records, settingsPath, undefined);
      } catch (error) {
        failures.push(errorMessage(error));
      }
    }
    if (failures.length > 0) throw new Error(failures.join('\n'));
    return changed;
  }

  async revoke(): Promise<void> {
    await Promise.all([this.#paths.reportingToken, this.#paths.directMarker].map((path) => rm(path, { force: true })));
  }

  async #hasEntries(settingsPath: string): Promise<boolean> {
    return cayEntriesIn(parseSettings(await readSettingsText(settingsPath))).length > 0;
  }

  /** Undefined when the file or its record needs writing. */
  async #ifSettled(file: FileRecord, port: number): Promise<Connection | undefined> {
    const plan = await this.inspect(file, this.#files, port);
    const isCurrent =
      areSameHooks(plan.present, plan.entries) && isDeepStrictEqual(asStored(plan.file), asStored(file));
    return this.#driftIn(plan, 'review') ?? (isCurrent ? plan.connection : undefined);
  }

  #failed({ settingsPath }: FileRecord, error: unknown): Connection {
    return { settingsPath, wiring: wiringOf(this.#written.get(settingsPath) ?? []), problem: errorMessage(error) };
  }

  /** Cay does not fight over the file: while it runs, another program's change stands until a person asks for a repair. */
  #driftIn({ connection: { settingsPath }, present, entries }: Plan, occasion: Occasion): Connection | undefined {
    if (occasion === 'connect') return undefined;
    if (withoutStatusLine(present).length === 0) return { settingsPath, wiring: 'parked', problem: ENTRIES_GONE };
    if (occasion === 'start' || occasion === 'park') return undefined;
    const isOwn = [entries, this.#written.get(settingsPath) ?? present].some((own) => areSameHooks(present, own));
    return isOwn ? undefined : { settingsPath, wiring: wiringOf(present), problem: ENTRIES_CHANGED };
  }

  async #wire(records: Records, known: FileRecord, port: Port, occasion: Occasion): Promise<ConnectResult> {
    const { settingsPath } = known;
    // Taking the file's lock would make its folder again.
    if (occasion !== 'connect' && !existsSync(dirname(settingsPath)))
      return { settingsPath, wiring: 'parked', problem: ENTRIES_GONE, changed: false };
    const hearing = { port, token: await ensureToken(this.#paths.reportingToken) };
    if (occasion === 'start' || occasion === 'connect')
      await this.sightings.addRunning(this.#environment, settingsPath);
    const seen = this.sightings.applyTo(known, records.files, Date.now());
    let result: Omit<ConnectResult, 'changed'> = { settingsPath, wiring: 'parked' };
    let wanted: readonly Entry[] = [];

    const changed = await reviseSettings(settingsPath, async (before) => {
      const plan = await planFor(this.#environment, seen, before, hearing, this.#warn);
      const { connection, entries, present, file } = plan;
      result = this.#driftIn(plan, occasion) ?? connection;
      wanted = entries;
      if (result.problem) return undefined;
      if ((occasion === 'review' ? areSameHooks : areSameEntries)(present, entries)) {
        await this.#save(records, settingsPath, file);
        return undefined;
      }

      const without = present.length > 0 ? removeEntries(before, file.original) : before;
      const { text, original } = addEntries(without, entries);
      // The record and the marker come first, so that a crash never leaves hooks that nothing knows to park.
      const prepare = async (): Promise<void> => {
        if (occasion === 'connect' && before !== undefined)
          result = { ...result, backupPath: await backUp(this.#paths.backups, settingsPath, before) };
        if (connection.wiring === 'direct') await writeWhole(this.#paths.directMarker, '');
        await this.#save(records, settingsPath, { ...file, original });
      };
      return { text, prepare };
    });
    if (!result.problem) this.#written.set(settingsPath, wanted);
    return { ...result, changed };
  }

  async #save(records: Records, settingsPath: string, file: FileRecord | undefined): Promise<void> {
    const before = JSON.stringify(records);
    const others = records.files.filter((other) => other.settingsPath !== settingsPath);
    records.files = (file ? [...others, file] : others).sort((a, b) => (a.settingsPath < b.settingsPath ? -1 : 1));
    if (JSON.stringify(records) !== before) await writeRecords(this.#paths.connections, records);
  }
}
