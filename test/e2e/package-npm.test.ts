import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { bash } from '../support/mock-api.ts';
import { copySources, NODE_FOLDER, npm, startRegistry } from '../support/package-npm.ts';
import { run, start } from '../support/processes.ts';
import { until } from '../support/until.ts';
import { makeWorld, REPOSITORY } from '../support/world.ts';

async function worldWith(...folders) {
  const world = await makeWorld({ scripts: { go: [bash('touch approved'), 'Made it.'] } });
  world.env.PATH = [...folders, join(world.root, 'bin'), NODE_FOLDER, world.env.PATH].join(':');
  return world;
}

async function approveARealCall(world) {
  const cay = (...args) => run('cay', args, { env: world.env, cwd: world.home });
  start('cay', ['serve'], { env: world.env, cwd: world.home });
  await world.dial();
  await cay('connect');
  const tui = await startTui(world);
  await tui.submit('Go [[go]]');
  const [{ id }] = await world.requests();
  await cay('allow', id);
  await tui.waitFor(/Made it\./);
}

describe('npm install -g of the tarball', () => {
  let prefix;
  beforeAll(async () => {
    prefix = mkdtempSync(join(tmpdir(), 'cay-npm-'));
    const { stdout } = await npm(REPOSITORY, 'pack', '--ignore-scripts', '--pack-destination', prefix);
    await npm(prefix, 'install', '-g', '--prefix', prefix, join(prefix, stdout.trim().split('\n').at(-1)));
  }, 90_000);
  afterAll(() => rmSync(prefix, { recursive: true, force: true }));

  test('installs only what was built, and approves a real call', async () => {
    const names = readdirSync(join(prefix, 'lib/node_modules/cay-island'));
    expect(names.filter((name) => !name.endsWith('.md')).sort()).toEqual(['LICENSE', 'dist', 'package.json']);
    const world = await worldWith(join(prefix, 'bin'));
    await approveARealCall(world);
    expect(world.has('approved')).toBe(true);
  });

  test.skipIf(!inject('electron'))('fetches Electron once, and opens the desktop app', async () => {
    const world = await worldWith(join(prefix, 'bin'));
    const desktop = await startDesktop(world);
    const registry = await startRegistry(world.root, inject('electron'));
    for (const isFirst of [true, false]) {
      const cay = start('cay', [], { env: { ...desktop.env, ...registry.env, ELECTRON_DISABLE_SANDBOX: '1' } });
      await world.dial();
      expect(await world.client.call({ type: 'show' })).toMatchObject({ isShown: true });
      expect(registry.asked.splice(0).length > 0).toBe(isFirst);
      await cay.stop();
    }
  });

  test.runIf(process.platform === 'linux')('without Electron, opens the island in a browser', async () => {
    const world = await worldWith(join(prefix, 'bin'));
    const registry = await startRegistry(world.root, undefined);
    const opened = join(world.root, 'opened');
    writeFileSync(join(world.root, 'xdg-open'), `#!/bin/sh\necho "$@" >'${opened}'`, { mode: 0o755 });
    const env = { ...world.env, ...registry.env, DISPLAY: 'none', PATH: `${world.root}:${world.env.PATH}` };
    const { output } = start('cay', [], { env });
    const address = await until(() => existsSync(opened) && readFileSync(opened, 'utf8').trim());
    expect(output.stderr).toContain('No Electron');
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/); // other users can read a command line
    expect(await button(await openPage(address), 'Connect').textContent()).toContain('Connect');
    await expect(fetch(address)).rejects.toThrow('fetch failed');
  });
});

test('npm install of a git URL builds a cay that approves a real call', { timeout: 400_000 }, async () => {
  const world = await worldWith();
  const cwd = copySources(join(world.root, 'repository'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Tom', '-c', 'user.email=tom@example.com', ...args], { cwd, env: world.env });
  git('init', '-q', '-b', 'main');
  git('add', '.');
  git('commit', '-qm', 'Cay');
  const folder = join(world.root, 'empty');
  mkdirSync(folder);
  await npm(folder, 'install', '--prefix', folder, `git+file://${cwd}`);
  rmSync(cwd, { recursive: true });
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['cay-island']);

  world.env.PATH = `${join(folder, 'node_modules/.bin')}:${world.env.PATH}`;
  await approveARealCall(world);
  expect(world.has('approved')).toBe(true);
});
