import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorMessage } from '../../core/text.ts';
import { ifMissing } from '../machine/files.ts';
import type { DeferredCall, Run } from './formats.ts';
import { ownerOf } from './owner.ts';
import { RunFiles } from './run-files.ts';

export interface Standing {
  readonly files: RunFiles;
  readonly run: Run;
  /** `ready` has its answer and can be resumed. `stopped` was killed before it came to any gate. */
  readonly state: 'running' | 'waiting' | 'ready' | 'stopped';
  readonly request?: DeferredCall;
}

export const runIdOf = (fileName: string): string | undefined => /^([\da-f]+)\.json$/.exec(fileName)?.[1];

export const stopAt = ({ id, sessionId, leg }: DeferredCall): Run['stop'] => ({ requestId: id, sessionId, leg });

/** Undefined for a run that has gone. */
export async function standingOf(files: RunFiles): Promise<Standing | undefined> {
  const saved = await files.read();
  if (!saved) return undefined;
  const owner = saved.leg === undefined ? undefined : await ownerOf(files);
  if (owner !== undefined && owner !== process.pid) return { files, run: saved, state: 'running' };

  // A runner that was killed in the middle of a leg did not note the call at which that leg stopped.
  const unnoted = saved.leg === undefined ? undefined : await files.lastRequestOf(saved.leg);
  const run = { ...saved, leg: undefined, stop: unnoted ? stopAt(unnoted) : saved.stop };
  if (!run.stop) return { files, run, state: 'stopped' };
  const request = await files.request(run.stop.requestId);
  return { files, run, request, state: files.isOpen(run.stop.requestId) ? 'waiting' : 'ready' };
}

/** The gated runs that have not ended, as files in Cay's folder. */
export class Inbox {
  readonly folder: string;
  readonly #warn: (message: string) => void;

  constructor(cayFolder: string, warn: (message: string) => void) {
    this.folder = join(cayFolder, 'runs');
    this.#warn = warn;
  }

  files(id: string): RunFiles {
    return new RunFiles(this.folder, id, this.#warn);
  }

  async ids(): Promise<string[]> {
    const names = (await readdir(this.folder).catch(ifMissing)) ?? [];
    return names.flatMap((name) => runIdOf(name) ?? []);
  }

  async find(prefix: string): Promise<RunFiles> {
    const [id, ...others] = (await this.ids()).filter((candidate) => prefix && candidate.startsWith(prefix));
    if (!id) throw new Error('No run has that id: it may have ended. `cay runs` lists those that have not.');
    if (others.length > 0) throw new Error('That id is ambiguous. Give more of it.');
    return this.files(id);
  }

  /** Oldest first. One that cannot be read is warned of, and hides no other. */
  async standings(ids: Iterable<string>): Promise<Standing[]> {
    const standings: Standing[] = [];
    for (const id of ids) {
      const standing = await standingOf(this.files(id)).catch((error) => this.#warn(errorMessage(error)));
      if (standing) standings.push(standing);
    }
    const since = ({ request, run }: Standing): number => (request ?? run).createdAt;
    return standings.sort((a, b) => since(a) - since(b));
  }
}
