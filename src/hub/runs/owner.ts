/** A run has one runner at a time. */
import { rm, stat, utimes } from 'node:fs/promises';
import type { Undo } from '../../core/clock.ts';
import { ifMissing, withLock } from '../machine/files.ts';
import { writeStored } from '../machine/stored.ts';
import { isAlive } from '../sessions/status-files.ts';
import { OWNER } from './formats.ts';
import type { RunFiles } from './run-files.ts';

const NAME = 'owner';
const HEARTBEAT_MS = 5000;
/** After a restart the owner's pid may be another program's, so an owner also has to show signs of life. */
const SILENCE_MS = 30_000;

/** The runner's pid, or that of a `claude` which has outlived its runner. */
export async function ownerOf(files: RunFiles): Promise<number | undefined> {
  const stats = await stat(files.path(NAME)).catch(ifMissing);
  if (!stats || Date.now() - stats.mtimeMs > SILENCE_MS) return undefined;
  return (await files.readOwn(NAME, OWNER))?.pids.find(isAlive);
}

/** Throws when another process has the run. */
export function own(files: RunFiles, claudePid?: number): Promise<void> {
  return withLock(files.path(NAME), async () => {
    const owner = await ownerOf(files);
    if (owner !== undefined && owner !== process.pid)
      throw new Error(`Run ${files.id} is already in the hands of process ${owner}. \`cay runs\` shows its state.`);
    await writeStored(files.path(NAME), OWNER, { pids: claudePid ? [process.pid, claudePid] : [process.pid] });
  });
}

export function keepOwning(files: RunFiles): Undo {
  const beat = (): void => void utimes(files.path(NAME), new Date(), new Date()).catch(() => {});
  const timer = setInterval(beat, HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}

export async function disown(files: RunFiles): Promise<void> {
  if ((await ownerOf(files)) === process.pid) await rm(files.path(NAME), { force: true });
}
