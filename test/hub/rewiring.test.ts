import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEPT_BACKUPS } from '../../src/hub/connect/backups.ts';
import { fixture, SESSION } from '../support/fixtures.ts';
import { until } from '../support/until.ts';
import { editSettings, runCommand, serveManaged, wired, wiringIn, writeJson } from '../support/wiring.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

const SANDBOX = { sandbox: { enabled: true } };
const SILENT = { code: 0, stdout: '', stderr: '' };
const connectionOf = (world) => world.client.state.connections[0];
/** The doctor has the hub look at the files first. */
const review = (world) => world.client.call({ type: 'doctor' });

function fakeClaude(world, script) {
  rmSync(join(world.root, 'bin/claude'), { force: true });
  writeFileSync(join(world.root, 'bin/claude'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

const startSession = (world, env) =>
  runCommand(
    world,
    world.hookFor('SessionStart'),
    fixture('SessionStart.startup', { cwd: world.project, transcript_path: null }),
    env,
  );

test("the wiring follows the user's settings, and loosens none of them", async () => {
  const world = await connectedWorld();
  editSettings(world, (settings) => (settings.allowedHttpHookUrls = ['https://example.invalid/*']));
  await wired(world, 'relayed');
  expect(JSON.parse(world.settingsText()).allowedHttpHookUrls).toEqual(['https://example.invalid/*']);
  editSettings(world, (settings) => delete settings.allowedHttpHookUrls);
  await wired(world, 'direct');
});

test.each(['managed-settings.json', 'managed-settings.d/10-team.json'])('the wiring follows %s', async (name) => {
  const world = await makeWorld();
  const path = join(await serveManaged(world), name);
  writeJson(path, { httpHookAllowedEnvVars: [] });
  await expect.poll(() => connectionOf(world).reason).toContain(path);
  expect(wiringIn(world)).toBe('relayed');
  rmSync(path);
  await wired(world, 'direct');
});

test("a project's sandbox counts from its first session, outlasts a restart, and ends with the setting", async () => {
  const world = await connectedWorld();
  const path = join(world.project, '.claude/settings.local.json');
  writeJson(path, SANDBOX);
  expect(await startSession(world)).toEqual(SILENT);
  expect(wiringIn(world)).toBe('relayed');
  await world.hub.stop();
  await world.serve();
  expect([wiringIn(world), JSON.parse(readFileSync(path, 'utf8'))]).toEqual(['relayed', SANDBOX]);
  writeJson(path, {});
  await wired(world, 'direct');
});

test('a sandbox turned on in a running session is seen, though the session began before Cay', async () => {
  const world = await connectedWorld();
  await world.post(fixture('UserPromptSubmit.typed', { cwd: world.project }));
  writeJson(join(world.project, '.claude/settings.json'), SANDBOX);
  await wired(world, 'relayed');
  await expect.poll(() => connectionOf(world).reason).toContain('sandbox');
});

test("a session's own older version takes out the events that it does not know", async () => {
  const world = await connectedWorld();
  expect(world.hookFor('Interrupt')).toBeDefined();
  const status = { pid: process.pid, sessionId: SESSION, version: '2.1.281' };
  writeJson(join(world.home, `.claude/sessions/${process.pid}.json`), status);
  await startSession(world, { CLAUDE_PID: String(process.pid) });
  expect(world.hookFor('Interrupt')).toBeUndefined();
  await world.hub.stop();
  await world.serve();
  await review(world);
  expect([wiringIn(world), world.hookFor('Interrupt')]).toEqual(['direct', undefined]);
});

test('a start does not wait for claude --version, and an update of the CLI is followed', async () => {
  const world = await makeWorld();
  fakeClaude(world, 'echo 2.1.281');
  await world.json('connect');
  // It answers only once the hub is up, and a hub that had given up on it would never learn the version.
  const gate = join(world.root, 'gate');
  fakeClaude(world, `touch ${gate}.asked; until [ -e ${gate} ]; do sleep 0.05; done; echo 2.1.358`);
  await world.serve();
  await until(() => existsSync(`${gate}.asked`));
  expect([wiringIn(world), world.hookFor('Interrupt')]).toEqual(['direct', undefined]);
  writeFileSync(gate, '');
  await until(() => world.hookFor('Interrupt'));
  fakeClaude(world, 'echo 2.1.281');
  await expect.poll(() => world.hookFor('Interrupt')).toBeUndefined();
});

test.each([
  ['removed', (settings) => delete settings.hooks],
  ['changed', (settings) => delete settings.hooks.PermissionRequest],
  ['changed', (settings) => (settings.hooks.PreToolUse[0].hooks[0].timeout = 60)],
])('entries that are %s are shown, left alone, and repaired on request', async (word, change) => {
  const world = await connectedWorld();
  const sound = world.entries();
  editSettings(world, change);
  const drifted = world.settingsText();
  await expect.poll(() => connectionOf(world).problem).toContain(word);
  await review(world);
  expect(world.settingsText()).toBe(drifted);
  await world.client.call({ type: 'connect', settingsPath: world.settingsPath });
  expect(connectionOf(world).problem).toBeUndefined();
  expect(world.entries()).toEqual(sound);
});

test('changed entries are still parked at a quit', async () => {
  const world = await connectedWorld();
  editSettings(world, (settings) => delete settings.hooks.Stop);
  await world.hub.stop();
  expect(wiringIn(world)).toBe('parked');
});

test('a broken file is shown until it is mended, and a removed status line is no drift', async () => {
  const world = await connectedWorld();
  const { statusLine, ...rest } = JSON.parse(world.settingsText());
  expect(statusLine).toBeDefined();
  writeFileSync(world.settingsPath, '{ oops');
  await expect.poll(() => connectionOf(world).problem).toContain('line 1');
  writeJson(world.settingsPath, rest);
  await expect.poll(() => connectionOf(world).problem).toBeUndefined();
  expect(JSON.parse(world.settingsText())).toEqual(rest);
});

test('two config folders are wired apart, parked together, and keep their own first backups', async () => {
  const world = await connectedWorld({ settings: '{"first":1}' });
  const other = join(world.home, 'work/settings.json');
  writeJson(other, { first: 2 });
  for (let round = 0; round < KEPT_BACKUPS + 4; round++)
    await world.client.call({ type: 'connect', settingsPath: other, relayed: round % 2 === 1 });
  expect(world.client.state.connections.map(({ wiring }) => wiring)).toEqual(['direct', 'relayed']);

  const folder = join(world.folder, 'backups');
  const backups = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  expect(backups).toHaveLength(KEPT_BACKUPS + 2);
  expect(backups).toEqual(expect.arrayContaining([{ first: 1 }, { first: 2 }]));

  await world.client.call({ type: 'connect', settingsPath: other, relayed: false });
  await world.hub.stop();
  expect(world.settingsText() + readFileSync(other, 'utf8')).not.toContain('"http"');
});
