import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { HOOK_NOISE, runPrint, startTui } from '../support/claude.ts';
import { bash } from '../support/mock-api.ts';
import { run } from '../support/processes.ts';
import { findProgram } from '../support/provision.ts';
import { sleep, until } from '../support/until.ts';
import { wired, wiringIn, writeJson } from '../support/wiring.ts';
import { ASKING, connectedWorld, makeWorld } from '../support/world.ts';

const hasTmux = findProgram('tmux') !== undefined;
const oldest = inject('oldestClaude');
const scripts = {
  two: [bash('touch a'), bash('touch b'), 'Both tried.'],
  quiet: [bash('true'), 'All quiet.'],
};

async function allowThenDeny(world) {
  await world.answer(...(await world.requests()), 'allow');
  await until(() => world.has('a'));
  await world.answer(...(await world.requests()), { type: 'deny', message: 'not that one' });
  await until(() => world.api.lastSent().includes('not that one'));
  expect(world.has('b')).toBe(false);
}

describe.each(['direct', 'relayed'])('%s', (wiring) => {
  test.skipIf(!hasTmux)('2.1.281 starts with no warning, and is allowed and denied', async () => {
    const world = await connectedWorld({ wiring, scripts, claude: oldest });
    const tui = await startTui(world);
    await tui.submit('[[two]]');
    await allowThenDeny(world);
    await world.session(({ state }) => state === 'done');
    expect(await tui.screen()).toContain('2.1.281');
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
  });

  test.skipIf(!hasTmux)('a session runs on in silence after a kill, and comes back with the next start', async () => {
    const world = await connectedWorld({ wiring, scripts });
    const tui = await startTui(world);
    await world.hub.stop('SIGKILL');
    await wired(world, wiring === 'direct' ? 'parked' : wiring);
    await sleep(2500); // nothing shows when Claude Code has reread its settings
    await tui.submit('[[quiet]]');
    await tui.waitFor(/All quiet/);
    await world.serve();
    await sleep(2500);
    await tui.submit('[[two]]');
    await allowThenDeny(world);
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
  });

  test.skipIf(!hasTmux)("the doctor tells a request's story, with the rule that overrode an edit", async () => {
    const settings = { permissions: { ...ASKING.permissions, deny: ['Bash(mkdir *)'] } };
    const world = await connectedWorld({ wiring, scripts, settings });
    await (await startTui(world)).submit('[[two]]');
    const [first] = await world.requests();
    await world.json('show', first.id);
    await world.answer(first, 'allow');
    const [second] = await world.requests();
    await world.answer(second, { type: 'edit', command: 'mkdir c' });
    const story = async ({ id }) => (await world.cay(['doctor', id])).stdout;
    await expect.poll(() => story(second)).toContain('tool did not run');
    expect([await story(second), world.has('c')]).toEqual([
      expect.stringContaining('deny rule Bash(mkdir *) in ~/.claude/settings.json'),
      false,
    ]);
    const road = wiring === 'direct' ? 'over HTTP' : 'through the relay';
    expect(await story(first)).toMatch(
      new RegExp(['arrived', road, 'shown on cli', 'allowed by cli', 'delivered', 'tool ran'].join('[^]*')),
    );
  });
});

test.each([
  ['2.1.358', undefined],
  ['2.1.281', oldest],
])('claude --bg on %s takes answers, and is offered no reply', async (_, claude) => {
  const world = await connectedWorld({ scripts, claude });
  const cli = (...args) => run('claude', args, { cwd: world.project, env: world.env });
  try {
    await cli('--bg', '[[two]]');
    await allowThenDeny(world);
    await world.session(({ state }) => state === 'done');
    await world.json('doctor'); // long enough for a waiter to have come
    expect(world.client.state.requests).toEqual([]);
  } finally {
    await cli('daemon', 'stop', '--any'); // the daemon of this world's HOME
  }
});

test.skipIf(!hasTmux)('after a power cut, the first session parks the hooks before it meets them', async () => {
  const world = await connectedWorld({ scripts });
  const direct = world.settingsText();
  await world.hub.stop();
  writeFileSync(world.settingsPath, direct);
  writeFileSync(join(world.folder, 'direct'), '');
  const tui = await startTui(world, { args: ['[[quiet]]'] });
  await tui.waitFor(/All quiet/);
  expect(wiringIn(world)).toBe('parked');
  expect(await tui.screen()).not.toMatch(HOOK_NOISE);
});

test.skipIf(!hasTmux)("with Cay's folder deleted, a session is silent and the model is not woken", async () => {
  const world = await connectedWorld({ wiring: 'relayed', scripts });
  await world.hub.stop();
  rmSync(world.folder, { recursive: true });
  const tui = await startTui(world, { args: ['[[quiet]]'] });
  await tui.waitFor(/All quiet/);
  await sleep(1500); // a wake would follow at once
  expect(world.api.requests).toHaveLength(2);
  expect(await tui.screen()).not.toMatch(HOOK_NOISE);
});

test.skipIf(!hasTmux)("the first session under a project's allow-list meets relayed hooks", async () => {
  const world = await connectedWorld({ scripts });
  writeJson(join(world.project, '.claude/settings.json'), { allowedHttpHookUrls: [] });
  const tui = await startTui(world, { args: ['[[two]]'] });
  await allowThenDeny(world);
  expect(wiringIn(world)).toBe('relayed');
  expect(await tui.screen()).not.toMatch(/hook (failed|error|problem|blocked)/i);
});

test("2.1.281 sends no hook through a proxy that only the session's shell names", async () => {
  const world = await connectedWorld({ claude: oldest });
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, socket) => (tunnels.push(url), socket.destroy()));
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const env = { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: new URL(world.api.url).host };
  const { code, stderr } = await runPrint(world, 'hello', { env });
  expect([code, stderr, tunnels, wiringIn(world)]).toEqual([0, '', [], 'relayed']);
});

test('a session on an older CLI than the installed one takes out what it does not know', async () => {
  const world = await connectedWorld();
  await run(oldest, ['-p', 'hello'], { cwd: world.project, env: world.env });
  expect(world.hookFor('Interrupt')).toBeUndefined();
});

test.skipIf(!hasTmux)('a session that began under an allow-list while Cay was off gets relayed hooks', async () => {
  const world = await makeWorld();
  await world.json('connect');
  writeJson(join(world.project, '.claude/settings.json'), { allowedHttpHookUrls: [] });
  await startTui(world);
  await world.serve();
  expect(wiringIn(world)).toBe('relayed');
});
