import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { run } from '../support/processes.ts';
import { connectedWorld, decisionOf, send } from '../support/world.ts';

const httpHooks = (world) => world.entries().filter(({ hook }) => hook.type === 'http');

const runRelay = (world) =>
  run('/bin/sh', ['-c', world.hookFor('PermissionRequest').command], {
    env: { ...world.env, CLAUDE_CODE_ENTRYPOINT: 'cli' },
    input: JSON.stringify(bashRequest('ls')),
  });

test.each([[['serve']], [[]]])('a second start with %j points to the first', async (args) => {
  const world = await connectedWorld();
  const { code, stdout } = await world.cay(args);
  expect([code, stdout]).toEqual([0, expect.stringMatching(`already running[^]*:${world.hub.port}/#`)]);
  expect(httpHooks(world)).not.toEqual([]);
});

test('quitting lets go with no decision and parks; starting puts the hooks back', async () => {
  const world = await connectedWorld();
  const connected = world.settingsText();
  const held = world.post(bashRequest('ls'));
  await world.requests();
  await world.hub.stop('SIGINT');
  expect(await held).toMatchObject({ status: 200, body: '' });
  expect(httpHooks(world)).toEqual([]);
  await world.serve();
  expect(world.settingsText()).toBe(connected);
});

test('a crash parks too, and the next start moves off a port that was taken', async () => {
  const world = await connectedWorld();
  await world.hub.stop('SIGKILL');
  await expect.poll(() => httpHooks(world)).toEqual([]);
  const squatter = createServer().listen(world.hub.port, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const { port } = await world.serve();
  expect(world.hookFor('PermissionRequest').url).toContain(`:${port}/`);
});

test('Disconnect revokes the token, and a start does not undo it', async () => {
  const world = await connectedWorld({ settings: '{}' });
  const headers = { ...world.hookFor('PermissionRequest').headers, 'content-type': 'application/json' };
  const report = () => send({ port: world.hub.port, path: '/hook', headers }, JSON.stringify(fixture('PreCompact')));
  await world.json('disconnect');
  expect((await report()).status).toBe(401);
  await world.hub.stop();
  await world.serve();
  expect(world.settingsText()).toBe('{}');
  await world.json('connect');
  expect((await report()).status).toBe(401);
});

test.each(['my home', 'Zoë 山田', `it's "$HOME" \\ %s`])('the relay answers in a home called %s', async (homeName) => {
  const world = await connectedWorld({ wiring: 'relayed', homeName });
  const relay = runRelay(world);
  await world.answer(...(await world.requests()), 'allow');
  expect(decisionOf({ body: (await relay).stdout })).toEqual({ behavior: 'allow' });
});

test('the relay is silent once Cay has quit, and once it is deleted', async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  await world.hub.stop();
  expect(await runRelay(world)).toEqual({ code: 0, stdout: '', stderr: '' });
  rmSync(world.folder, { recursive: true });
  expect(await runRelay(world)).toEqual({ code: 0, stdout: '', stderr: '' });
});
