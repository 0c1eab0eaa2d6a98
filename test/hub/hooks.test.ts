import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bashRequest, fixture, SESSION } from '../support/fixtures.ts';
import { connectedWorld, decisionOf } from '../support/world.ts';

const NO_DECISION = { status: 200, body: '' };
const MEGABYTE = 1024 * 1024;

test('an allow is bare, and a deny gives its reason', async () => {
  const world = await connectedWorld();
  for (const [answer, decision] of [
    ['allow', { behavior: 'allow' }],
    ['deny', { behavior: 'deny', message: 'Denied from Cay.' }],
    [
      { type: 'deny', message: 'Use pnpm' },
      { behavior: 'deny', message: 'Use pnpm' },
    ],
    ['terminal', undefined],
  ]) {
    const held = world.post(bashRequest('ls', { future_field: {} }));
    const [request] = await world.requests();
    await expect(world.answer(request, 'maybe')).rejects.toThrow('cannot be taken');
    await world.answer(request, answer);
    expect(decisionOf(await held)).toEqual(decision);
  }
});

test('an unknown event is ignored', async () => {
  const world = await connectedWorld();
  expect(await world.post({ hook_event_name: 'Future', session_id: SESSION })).toMatchObject(NO_DECISION);
  expect(await world.json('sessions')).toEqual([]);
});

test.each([
  ['cut short', () => JSON.stringify(fixture('Stop.question')).slice(0, -9)],
  ['not UTF-8', () => Buffer.from(JSON.stringify(bashRequest('\xFF')), 'latin1')],
  ['without a tool', () => bashRequest('ls', { tool_input: 'ls' })],
  ['over 64 MB', () => bashRequest('x'.repeat(64 * MEGABYTE))],
])('a body that is %s gets no decision and one log line, and ends "working"', async (_, body) => {
  const world = await connectedWorld();
  await world.post(fixture('PreToolUse.Bash'));
  await world.session(({ state }) => state === 'working');
  expect(await world.post(body(), { connection: 'keep-alive' })).toMatchObject(NO_DECISION);
  await world.session(({ state }) => state !== 'working');
  await expect.poll(() => world.log().match(/hook ignored/g)).toHaveLength(1);
});

test('a Write of 60 MB is held, says what it leaves out, and keeps the state small', async () => {
  const world = await connectedWorld();
  const tool_input = { file_path: join(world.project, 'big'), content: 'x'.repeat(60 * MEGABYTE) };
  void world.post(fixture('PermissionRequest.Write', { tool_input }));
  const [{ id }] = await world.requests();
  expect(JSON.stringify(world.client.state).length).toBeLessThan(5000);
  expect((await world.client.call({ type: 'body', id }))[0].text).toContain('left out');
});

test('sessions take their project, branch and label from git', async () => {
  const world = await connectedWorld();
  const git = (...args) => execFileSync('git', args, { cwd: world.project, env: world.env });
  git('init', '-qb', 'fix/nav');
  git('-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'Start', '--allow-empty');
  git('worktree', 'add', '-qb', 'idea', '../spike');
  mkdirSync(join(world.project, 'src'));
  for (const [session_id, folder, branch, label] of [
    ['a', 'shop/src', 'fix/nav', 'shop'],
    ['b', 'spike', 'idea', 'shop · spike'],
    ['c', 'shop', 'fix/nav', 'shop 2'],
  ]) {
    await world.post(fixture('SessionStart.startup', { session_id, cwd: join(world.home, folder) }));
    await expect.poll(() => world.client.state.sessions.at(-1)).toMatchObject({ project: 'shop', branch, label });
  }
});
