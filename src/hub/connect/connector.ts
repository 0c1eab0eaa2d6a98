import { lstat, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  areSameEntries,
  cayEntriesIn,
  type Entry,
  entriesFor,
  groupByEvent,
  STATUS_LINE,
  statusLineEntries,
} from '../../claude/entries.ts';
import { addEntries, parseSettings, removeEntries, UNKNOWN_ORIGINAL } from '../../claude/settings-text.ts';
import { chooseWiring } from '../../claude/wiring-policy.ts';
import type { ConnectPreview, ConnectResult } from '../../core/commands.ts';
import type { Connection } from '../../core/model.ts';
import { errorMessage } from '../../core/text.ts';
import { type Environment, type Paths, pathsOf } from '../environment.ts';
import { ifMissing, makePrivateFolder, withLock, writeWhole } from '../files.ts';
import { findRepository } from '../git.ts';
import { readPreferences } from '../preferences-file.ts';
import { fileStamp } from '../stored.ts';
import { ensureToken } from '../tokens.ts';
import { writeLauncher } from './launcher.ts';
import { installedClaudeVersion } from './programs.ts';
import { type FileRecord, type Records, readRecords, writeRecords } from './records.ts';
import { type Revision, readSettingsText, reviseSettings, targetOf } from './settings-file.ts';

/** The hub's port, or nothing when no hub is running. */
type Port = number | undefined;

const ENTRIES_GONE = "Cay's hooks have been removed from this file.";

/** Edits settings files. The hub, the command line and the watchdog all use it, one at a time under the folder's lock. */
export class Connector {
  readonly #environment: Environment;
  readonly #paths: Paths;
  readonly #warn: (message: string) => void;

  constructor(environment: Environment, warn: (message: string) => void) {
    this.#environment = environment;
    this.#paths = pathsOf(environment);
    this.#warn = warn;
  }

  /** Every other method that writes must be called inside this. */
  async exclusively<Result>(work: (records: Records) => Promise<Result>): Promise<Result> {
    await makePrivateFolder(this.#environment.folder);
    return withLock(this.#paths.connections, async () => work(await readRecords(this.#paths.connections, this.#warn)));
  }

  async preview(port: Port): Promise<ConnectPreview> {
    const { settingsPath } = this.#environment;
    const file = {
      settingsPath,
      isRelayedByChoice: false,
      claudeVersion: await installedClaudeVersion(this.#environment),
    };
    const text = await readSettingsText(settingsPath).catch(() => undefined);
    // A file that cannot be read is reported by Connect itself.
    const { entries } = await this.#plan(file, text, port, '…').catch(() => this.#plan(file, undefined, port, '…'));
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
    const file: FileRecord = {
      settingsPath,
      isRelayedByChoice: relayed ?? known?.isRelayedByChoice ?? false,
      claudeVersion: (await installedClaudeVersion(this.#environment)) ?? known?.claudeVersion,
      original: known?.original ?? UNKNOWN_ORIGINAL,
    };
    await writeLauncher(this.#environment);
    try {
      return await this.#wire(records, file, port, true);
    } catch (error) {
      if (!known) await this.#save(records, settingsPath, undefined);
      throw error;
    }
  }

  /** Brings every connected file up to date with the hub. A file whose entries someone removed is left alone. */
  async rewire(records: Records, port: Port): Promise<Connection[]> {
    const installed = port && records.files.length > 0 ? await installedClaudeVersion(this.#environment) : undefined;
    if (port && records.files.length > 0) await writeLauncher(this.#environment);
    const connections: Connection[] = [];
    for (const file of records.files) {
      const current = { ...file, claudeVersion: installed ?? file.claudeVersion };
      const { settingsPath, wiring, reason, problem } = await this.#wire(records, current, port, false).catch(
        (error): Connection => ({ settingsPath: file.settingsPath, wiring: 'parked', problem: errorMessage(error) }),
      );
      connections.push({ settingsPath, wiring, reason, problem });
    }
    if (!connections.some(({ wiring, problem }) => wiring === 'direct' || (problem && problem !== ENTRIES_GONE))) {
      await rm(this.#paths.directMarker, { force: true });
    }
    return connections;
  }

  /** Resolves with the files that changed. It also clears a file that Cay has no record of. */
  async disconnect(records: Records, settingsPaths: readonly string[]): Promise<string[]> {
    const changed: string[] = [];
    const failures: string[] = [];
    for (const settingsPath of new Set(settingsPaths)) {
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

  async #plan(
    file: Omit<FileRecord, 'original'>,
    text: string | undefined,
    port: Port,
    token: string,
  ): Promise<Connection & { entries: Entry[]; present: Entry[] }> {
    const { settingsPath, isRelayedByChoice, claudeVersion: version } = file;
    const settings = parseSettings(text);
    const links = await Promise.all([settingsPath, dirname(settingsPath)].map((path) => lstat(path).catch(ifMissing)));
    const isShared =
      links.some((stats) => stats?.isSymbolicLink()) ||
      (await findRepository(dirname(await targetOf(settingsPath)))) !== undefined;
    const choice = chooseWiring({
      isHubRunning: port !== undefined,
      isRelayedByChoice,
      isShared,
      settings: [settings],
    });
    const isWindows = this.#environment.platform === 'win32';
    const facts = { version, isWindows, launcherPath: this.#paths.launcher, port: port ?? 0, token };
    const { passStatusLine } = await readPreferences(this.#environment, this.#warn);
    const entries = [...entriesFor(choice.wiring, facts), ...statusLineEntries(settings, passStatusLine, facts)];
    return { settingsPath, ...choice, entries, present: cayEntriesIn(settings) };
  }

  async #wire(records: Records, file: FileRecord, port: Port, isAskedFor: boolean): Promise<ConnectResult> {
    const { settingsPath } = file;
    const token = await ensureToken(this.#paths.reportingToken);
    let result: Omit<ConnectResult, 'changed'> = { settingsPath, wiring: 'parked' };

    const changed = await reviseSettings(settingsPath, async (before) => {
      const { entries, present, ...connection } = await this.#plan(file, before, port, token);
      result = connection;
      if (present.length === 0 && !isAskedFor) result = { settingsPath, wiring: 'parked', problem: ENTRIES_GONE };
      if (result.problem) return undefined;
      if (areSameEntries(present, entries)) {
        await this.#save(records, settingsPath, file);
        return undefined;
      }

      const { text, original } = addEntries(removeEntries(before, file.original), entries);
      // The record and the marker come first, so that a crash never leaves hooks that nothing knows to park.
      const prepare = async (): Promise<void> => {
        if (isAskedFor && before !== undefined) result = { ...result, backupPath: await this.#backUp(before) };
        if (connection.wiring === 'direct') await writeWhole(this.#paths.directMarker, '');
        await this.#save(records, settingsPath, { ...file, original });
      };
      return { text, prepare };
    });
    return { ...result, changed };
  }

  async #backUp(text: string): Promise<string> {
    const path = join(this.#paths.backups, `settings-${fileStamp()}.json`);
    await makePrivateFolder(this.#paths.backups);
    await writeWhole(path, text);
    return path;
  }

  async #save(records: Records, settingsPath: string, file: FileRecord | undefined): Promise<void> {
    const before = JSON.stringify(records);
    const others = records.files.filter((other) => other.settingsPath !== settingsPath);
    records.files = (file ? [...others, file] : others).sort((a, b) => (a.settingsPath < b.settingsPath ? -1 : 1));
    if (JSON.stringify(records) !== before) await writeRecords(this.#paths.connections, records);
  }
}
