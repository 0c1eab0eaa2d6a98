import { rmdir, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { isListening } from '../server/is-listening.ts';
import { readRecords } from './records.ts';

/** A living writer needs milliseconds. */
const PATIENCE_MS = 700;

const takenAt = async (path: string): Promise<number | undefined> =>
  (await stat(`${path}.lock`).catch(() => undefined))?.mtimeMs;

/** A hub that was killed while writing leaves locks, which would keep its hooks from being parked for ten seconds. */
export async function breakLocksOfDeadHub(environment: Environment): Promise<void> {
  const { connections, socket } = pathsOf(environment);
  if ((await takenAt(connections)) === undefined) return;
  const { files } = await readRecords(connections, () => {});
  const paths = [...files.map(({ settingsPath }) => settingsPath), connections];
  const before = await Promise.all(paths.map(takenAt));
  await sleep(PATIENCE_MS);
  if (await isListening(socket)) return;
  for (const [index, path] of paths.entries()) {
    if (before[index] !== undefined && before[index] === (await takenAt(path)))
      await rmdir(`${path}.lock`).catch(() => {});
  }
}
