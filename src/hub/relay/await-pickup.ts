import { utimes } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { SETTINGS_PICKUP_MS, WATCH_BEGINS_MS } from '../../claude/settings/entries.ts';
import { readRecords } from '../connect/records.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';

/**
 * Holds a starting session until it has seen that its hooks have changed. A change made before it began to watch the
 * file would be missed for good, so the file is touched once it has.
 */
export async function awaitPickup(environment: Environment): Promise<void> {
  await sleep(WATCH_BEGINS_MS);
  const { files } = await readRecords(pathsOf(environment).connections, () => {});
  const now = new Date();
  await Promise.allSettled(files.map(({ settingsPath }) => utimes(settingsPath, now, now)));
  await sleep(SETTINGS_PICKUP_MS);
}
