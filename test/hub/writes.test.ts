/** However a write ends, the settings are the old ones or the new, and Disconnect gives back the first. */

import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/processes.ts';
import { until } from '../support/until.ts';
import { preloading, wiringIn } from '../support/wiring.ts';
import { CAY, connectedWorld, makeWorld } from '../support/world.ts';

async function setUp() {
  const settings = JSON.stringify({ note: 'x'.repeat(3000) });
  const world = await makeWorld({ settings });
  await world.json('connect', '--relayed');
  const connected = world.settingsText();
  await world.json('disconnect');
  return { world, versions: [settings, connected] };
}

async function expectRecovery(world, [original]) {
  const records = join(world.folder, 'connections.json');
  expect(JSON.parse(readFileSync(records, 'utf8')).version).toBe(1);
  // A dead process's lock goes stale after ten seconds.
  for (const lock of [`${records}.lock`, `${world.settingsPath}.lock`].filter(existsSync)) utimesSync(lock, 0, 0);
  await world.json('disconnect');
  expect(world.settingsText()).toBe(original);
}

test.each([0, 1, 4, 7])('a disk with room for %i blocks a file changes nothing, and says why', async (blocks) => {
  const { world, versions } = await setUp();
  const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, CAY, 'connect', '--relayed'];
  // A full disk sends no signal, so the libraries that would end the process on this one must not hear it.
  const deaf = preloading(
    world,
    `for (const name of ['on', 'once']) {
    const listen = process[name];
    process[name] = (event, listener) => (event === 'SIGXFSZ' ? process : listen.call(process, event, listener));
  }`,
  );
  const { code, stderr } = await run('/bin/sh', limited, { env: { ...world.env, ...deaf } });
  expect([code, stderr, world.settingsText()]).toEqual([1, expect.stringContaining('EFBIG'), versions[0]]);
  expect(readdirSync(dirname(world.settingsPath))).toEqual(['settings.json']);
  await expectRecovery(world, versions);
});

test('a kill before or after each step of Connect leaves the old file or the new', async () => {
  const { world, versions } = await setUp();
  const env = preloading(
    world,
    `const fs = require('node:fs');
     let left = Number(process.env.STEPS);
     const step = () => left-- === 0 && process.kill(process.pid, 'SIGKILL');
     const { rename, renameSync } = fs;
     fs.rename = (from, to, done) => (step(), rename(from, to, (error) => (step(), done(error))));
     fs.renameSync = (from, to) => (step(), renameSync(from, to), step());`,
  );
  const left = [];
  while ((await world.cay(['connect', '--relayed'], { ...env, STEPS: String(left.length) })).code === null) {
    left.push(versions.indexOf(world.settingsText()));
    await expectRecovery(world, versions);
  }
  expect(new Set(left)).toEqual(new Set([0, 1]));
});

test.each([true, false])('Connects at once write one set of entries (hub: %s)', async (hasHub) => {
  const world = await makeWorld({ settings: '{ }' });
  if (hasHub) await world.serve();
  const results = await Promise.all([1, 2, 3].map(() => world.json('connect')));
  expect(results.filter(({ changed }) => changed)).toHaveLength(1);
  expect(wiringIn(world)).toBe(hasHub ? 'direct' : 'parked');
  expect(JSON.parse(world.settingsText()).hooks.SessionStart).toHaveLength(1);
  await world.json('disconnect');
  expect(world.settingsText()).toBe('{ }');
});

test('the locks of a hub that was killed while writing do not keep its hooks from being parked', async () => {
  const world = await connectedWorld();
  const locks = [`${join(world.folder, 'connections.json')}.lock`, `${world.settingsPath}.lock`];
  for (const lock of locks) {
    await until(() => !existsSync(lock));
    mkdirSync(lock);
    utimesSync(lock, new Date(Date.now() + 60_000), new Date(Date.now() + 60_000)); // so that it cannot just expire
  }
  await world.hub.stop('SIGKILL');
  await expect.poll(() => wiringIn(world)).toBe('parked');
});
