import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { makePrivateFolder, writeWhole } from '../machine/files.ts';
import { fileStamp } from '../machine/stored.ts';

/** For each settings file, besides its first backup, which is never removed. */
export const KEPT_BACKUPS = 10;

export async function backUp(folder: string, settingsPath: string, text: string): Promise<string> {
  await makePrivateFolder(folder);
  const tag = createHash('sha256').update(settingsPath).digest('hex').slice(0, 8);
  const [first, later] = [`.${tag}.first.json`, `.${tag}.json`];
  const names = (await readdir(folder)).sort();
  const path = join(folder, `settings-${fileStamp()}${names.some((name) => name.endsWith(first)) ? later : first}`);
  await writeWhole(path, text);
  const surplus = names.filter((name) => name.endsWith(later)).slice(0, 1 - KEPT_BACKUPS);
  await Promise.all(surplus.map((name) => rm(join(folder, name), { force: true })));
  return path;
}
