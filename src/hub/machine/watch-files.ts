import { stat } from 'node:fs/promises';
import type { Undo } from '../../core/clock.ts';

const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ ino, size, ctimeMs }) => `${path} ${ino} ${size} ${ctimeMs}`,
    () => '',
  );

/**
 * Calls back at the first look and whenever one of the files has changed. It polls, because these files are
 * replaced by renames, reached through symlinks, or not there yet.
 */
export function watchFiles(
  everyMs: number,
  paths: () => Promise<readonly string[]>,
  changed: () => Promise<unknown>,
): Undo {
  let known: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  const look = async (): Promise<void> => {
    let stamps = '';
    // One at a time, so that a drive that hangs takes up only one of Node's threads.
    for (const path of new Set(await paths())) stamps += await stampOf(path);
    if (timer && stamps !== known) await changed();
    known = stamps;
  };
  const lookAfter = (milliseconds: number): void => {
    const again = (): void => timer && lookAfter(everyMs);
    timer = setTimeout(() => void look().then(again, again), milliseconds).unref();
  };
  lookAfter(0);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
