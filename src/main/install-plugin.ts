import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shell } from 'electron';
import type { Environment } from '../hub/machine/environment.ts';

const PACKED_PLUGIN = 'dev.cay.streamdeck.streamDeckPlugin';

/** Resolves with what to do next. The file is copied out first, since no other program can read the app's archive. */
export async function installPlugin({ dist, folder, platform }: Environment): Promise<string> {
  const path = join(folder, PACKED_PLUGIN);
  await writeFile(path, await readFile(join(dist, PACKED_PLUGIN)));
  if (platform === 'linux') return `In OpenDeck, open Plugins and install from the file ${path}`;
  const failure = await shell.openPath(path);
  if (failure) throw new Error(`${path} could not be opened (${failure}). Is Elgato's Stream Deck app installed?`);
  return 'Confirm in the Stream Deck app.';
}
