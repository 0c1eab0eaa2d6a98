import { dirname } from 'node:path';
import type { SessionStatus } from '../../claude/status-file.ts';
import { compareVersions } from '../../claude/version.ts';
import { DAY_MS } from '../../core/clock.ts';
import { RecentMap } from '../../core/recent-map.ts';
import type { Environment } from '../machine/environment.ts';
import { readLiveStatuses } from '../sessions/status-files.ts';
import { type FileRecord, sessionVersionOf } from './records.ts';
import { projectPaths } from './scopes.ts';

/** What one session shows of the surroundings that its hooks must suit. */
export interface Sighting {
  readonly configFolder: string | undefined;
  readonly projectFiles: readonly string[];
  readonly version: string | undefined;
  readonly hasProxy: boolean;
}

/** A project that needs relayed hooks is kept in the record, so it outlasts these. */
const MAX_SIGHTINGS = 32;

export class Sightings {
  installedVersion: string | undefined;
  readonly #recent = new RecentMap<string, Sighting & { readonly seenAt: number }>(MAX_SIGHTINGS);

  add(sighting: Sighting, now: number): void {
    const key = JSON.stringify(sighting);
    this.#recent.delete(key);
    // By the day, so that the record is not rewritten for every session.
    this.#recent.set(key, { ...sighting, seenAt: now - (now % DAY_MS) });
  }

  /** Sessions that began without Cay. One whose project blocks HTTP hooks could not announce itself through them. */
  async addRunning(environment: Environment, settingsPath: string): Promise<void> {
    const configFolder = dirname(settingsPath);
    const sight = async ({ cwd, version }: SessionStatus): Promise<void> =>
      this.add(
        { configFolder, projectFiles: await projectPaths(environment, cwd), version, hasProxy: false },
        Date.now(),
      );
    await Promise.all((await readLiveStatuses(configFolder)).map(sight));
  }

  get projectFiles(): string[] {
    return [...this.#recent.values()].flatMap(({ projectFiles }) => projectFiles);
  }

  /** A session whose folder matches none of the connected `files` counts for them all. */
  applyTo(file: FileRecord, files: readonly FileRecord[], now: number): FileRecord {
    const ownerOf = ({ configFolder }: Sighting): string =>
      (files.find(({ settingsPath }) => dirname(settingsPath) === configFolder) ?? file).settingsPath;
    const own = [...this.#recent.values()].filter((sighting) => ownerOf(sighting) === file.settingsPath);
    const [oldestSession] = [file.oldestSession, ...own]
      .flatMap((seen) => (seen?.version ? { version: seen.version, seenAt: seen.seenAt } : []))
      .filter((seen) => sessionVersionOf(seen, now))
      .sort((a, b) => compareVersions(a.version, b.version) || b.seenAt - a.seenAt);
    return {
      ...file,
      claudeVersion: this.installedVersion ?? file.claudeVersion,
      oldestSession,
      hasSeenProxy: own.some(({ hasProxy }) => hasProxy) || file.hasSeenProxy,
      projectFiles: [...new Set([...(file.projectFiles ?? []), ...own.flatMap(({ projectFiles }) => projectFiles)])],
    };
  }
}
