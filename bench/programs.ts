/** Starts the baselines, and Cay, on the same binaries with the same switches. */
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import type { Page } from 'playwright';
import type { World, WorldOptions } from './harness.ts';
import { type Desktop, type Finished, makeWorld, type Started, start, startDesktop, until } from './harness.ts';
import { endpointOf, type Post, poster } from './hooks.ts';
import { inject } from './scope.ts';

/** A folder with this file as its index.js: for Electron, and wherever stripping types would be part of the time. */
export function compiled({ root }: World, file: string): string {
  const folder = mkdtempSync(join(root, 'program-'));
  writeFileSync(join(folder, 'index.js'), stripTypeScriptTypes(readFileSync(join(import.meta.dirname, file), 'utf8')));
  writeFileSync(join(folder, 'package.json'), '{"name":"baseline","version":"0.0.0","main":"index.js"}');
  return folder;
}

/** Resolves with the first line that the server prints, which is its address. */
export async function startBaseline({ env }: World, name: string, ...args: string[]): Promise<string> {
  const { output } = start(process.execPath, [join(import.meta.dirname, `baselines/${name}.ts`), ...args], { env });
  return until(() => /^(.+)\n/.exec(output.stdout)?.[1], name);
}

export function startElectron({ env }: Desktop, folder: string, ...switches: string[]): Started {
  return start(inject('electron'), [folder, '--no-sandbox', '--ozone-platform=x11', ...switches], { env });
}

/** Resolves at the very moment, where `until` would be late by its polling. */
export async function printed({ child, output }: Started, word: string): Promise<void> {
  const giveUp = (): never => {
    throw new Error(`${child.spawnargs.join(' ')} never printed "${word}": ${output.stdout} ${output.stderr}`);
  };
  while (!output.stdout.includes(word))
    await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) }).catch(giveUp);
}

/** A failure is quick, and must not pass for speed. */
export async function succeeded(running: Promise<Finished>, expected = ''): Promise<void> {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`It exited with ${code}: ${stderr}`);
  if (!stdout.includes(expected)) throw new Error(`"${expected}" is not in: ${stdout.slice(0, 500)}`);
}

/** A connected world with a screen of its own, and nothing running on it. */
export async function desktopWorld(options?: WorldOptions): Promise<{ world: World; desktop: Desktop }> {
  const world = await makeWorld(options);
  await succeeded(world.cay(['connect']));
  const desktop = await startDesktop(world);
  // The pointer starts mid-screen, where a tall card would take it for a person about to type.
  await desktop.xdotool('mousemove', '0', '0');
  return { world, desktop };
}

export interface Island {
  readonly world: World;
  readonly page: Page;
  readonly post: Post;
}

/** The desktop app at rest, with the debugger on its page. */
export async function startIsland(options?: WorldOptions): Promise<Island> {
  const { world, desktop } = await desktopWorld(options);
  const { island: page } = await desktop.startApp();
  await page.locator('.pill').waitFor();
  return { world, page, post: poster(await endpointOf(world)) };
}
