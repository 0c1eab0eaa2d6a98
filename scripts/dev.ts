/** `npm run dev`: the island from its sources, reloaded as they change, in front of the hub of `cay demo`. */
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer } from 'vite';
import { CLIENT_PATH, KEY_PATH } from '../src/core/contract.ts';
import { findHome } from '../src/link/address.ts';
import { dial } from '../src/link/dial.ts';

const { DISPLAY: _, WAYLAND_DISPLAY: __, ...env } = process.env;
const demo = spawn(process.execPath, ['dist/cay.cjs', 'demo'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
demo.on('exit', (code) => process.exit(code ?? 1));
process.on('exit', () => demo.kill());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => demo.kill());

async function demoFolder(): Promise<string> {
  for await (const line of createInterface(demo.stdout)) {
    const folder = /CAY_HOME=(.+) cay /.exec(line)?.[1];
    if (folder) return folder;
  }
  throw new Error('The demo did not start. `npm start -- demo` says why.');
}

async function linkTo(folder: string): Promise<URL> {
  const hub = await dial(findHome({ CAY_HOME: folder })).catch(() => undefined);
  if (!hub) return sleep(100).then(() => linkTo(folder));
  return new URL((await hub.client.call({ type: 'show' }).finally(() => hub.close())).link);
}

const { origin, hash } = await linkTo(await demoFolder());
// The hub answers only its own page, so the proxy speaks as that page. The link's ticket is still needed.
const toHub = { target: origin, changeOrigin: true, ws: true, headers: { origin } };
const proxy = { [`^${KEY_PATH}$`]: toHub, [`^${CLIENT_PATH}$`]: toHub };
const server = await (await createServer({ server: { host: '127.0.0.1', proxy } })).listen();
console.log(`The island, reloaded as you edit src/renderer: ${server.resolvedUrls?.local[0]}${hash}`);
