/** Completes the plugin's folder around its bundled code, and zips it into the file that a person installs. */
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { PLUGIN_UUID } from '../../src/streamdeck-plugin/actions.ts';
import { manifestFiles } from './manifest.ts';
import { PROFILES, profileFiles } from './profiles.ts';

export const PLUGIN_FOLDER = `${PLUGIN_UUID}.sdPlugin`;

export const NOTICES = 'THIRD-PARTY-NOTICES.md';

type Files = Record<string, Uint8Array>;

const encode = (files: Record<string, string | object>): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      strToU8(typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
    ]),
  );

export async function packPlugin(repository: string): Promise<void> {
  const read = (name: string): Promise<Buffer> => readFile(join(repository, name));
  const { version: release }: { version: string } = JSON.parse(String(await read('package.json')));
  const version = `${release.replace(/[-+].*/, '')}.0`;

  const files: Files = {
    ...encode(manifestFiles(version)),
    LICENSE: await read('LICENSE'),
    'bin/plugin.js': await read(`dist/${PLUGIN_FOLDER}/bin/plugin.js`),
    [`bin/${NOTICES}`]: await read(`dist/${PLUGIN_FOLDER}/bin/${NOTICES}`),
    'images/plugin.png': await read('src/streamdeck-plugin/assets/plugin.png'),
    'images/plugin@2x.png': await read('src/streamdeck-plugin/assets/plugin@2x.png'),
  };
  for (const profile of PROFILES)
    files[`profiles/${profile.name}.streamDeckProfile`] = zipSync(encode(profileFiles(profile, version)));

  const archive: Files = {};
  for (const [name, content] of Object.entries(files)) {
    const path = join(repository, 'dist', PLUGIN_FOLDER, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    archive[`${PLUGIN_FOLDER}/${name}`] = content;
  }
  await writeFile(join(repository, 'dist', `${PLUGIN_UUID}.streamDeckPlugin`), zipSync(archive));
}
