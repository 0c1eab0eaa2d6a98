import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readEnvironment } from '../../src/hub/machine/environment.ts';
import { openLog } from '../../src/hub/machine/log.ts';
import { dial } from '../../src/link/dial.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { editSettings, serveManaged, writeJson } from '../support/wiring.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

async function doctor(world, env) {
  const { code, stdout } = await world.cay(['doctor', '--json'], env);
  const checks = JSON.parse(stdout);
  const named = (wanted) => checks.filter(({ status }) => status === wanted).map(({ name }) => name);
  return { code, stdout, checks, faults: named('fault'), notes: named('note'), sound: named('ok') };
}

test.each(['direct', 'relayed'])('sound %s hooks make a round trip that shows no card', async (wiring) => {
  const world = await connectedWorld({ wiring });
  const changes = [];
  world.client.subscribe((more) => changes.push(...more));
  const { code, notes, sound, stdout } = await doctor(world);
  expect([code, notes, changes]).toEqual([0, ['Desktop', 'Plugin', 'Device'], []]);
  expect(sound).toEqual(expect.arrayContaining(['Claude Code', 'Settings', 'Entries', 'Round trip', 'File modes']));
  expect(stdout).toContain('2.1.358');
});

test.each([
  ['Settings', (world) => writeFileSync(world.settingsPath, '{"a":1,}')],
  ['Entries', (world) => editSettings(world, (settings) => delete settings.hooks.Stop)],
  ['Entries', (world) => world.json('disconnect')],
  ['Hooks allowed', (world) => editSettings(world, (settings) => (settings.disableAllHooks = true))],
  ['Hooks allowed', (world) => writeJson(join(world.home, '.claude/settings.local.json'), { disableAllHooks: true })],
  ['Round trip', (world) => writeFileSync(join(world.folder, 'relay'), 'exit 0')],
  ['File modes', (world) => chmodSync(join(world.folder, 'decide.token'), 0o644)],
  ['Hub', (world) => world.hub.stop()],
])('a broken link is named with its fix: %s', async (name, damage) => {
  const world = await connectedWorld({ wiring: 'relayed' });
  await Promise.resolve(damage(world));
  const { code, faults, checks } = await doctor(world);
  expect([code, faults]).toEqual([1, [name]]);
  expect(checks.find(({ status }) => status === 'fault').fix).toMatch(/\w/);
});

test('with no hub, no CLI and nothing connected, it says all three', async () => {
  const world = await makeWorld({ claude: null });
  const { faults } = await doctor(world, { PATH: '/nowhere', CLAUDE_CODE_SIMPLE: '1' });
  expect(faults).toEqual(['Claude Code', 'Hub', 'Entries', 'Hooks allowed']);
});

test.runIf(process.platform === 'linux')('a token that other users can read is a note', async () => {
  const world = await connectedWorld();
  for (const path of [world.root, world.home, dirname(world.settingsPath), world.settingsPath]) chmodSync(path, 0o755);
  expect(await doctor(world)).toMatchObject({ code: 0, notes: expect.arrayContaining(['File modes']) });
});

test('managed policy is named', async () => {
  const world = await makeWorld();
  writeJson(join(await serveManaged(world), 'managed-settings.json'), { allowManagedHooksOnly: true });
  expect(await doctor(world)).toMatchObject({ code: 1, stdout: expect.stringContaining('allowManagedHooksOnly') });
});

test('it explains a quiet session and a rival hook, and prints nothing private', async () => {
  const hooks = { PermissionRequest: [{ hooks: [{ type: 'command', command: 'rival --key hunter2' }] }] };
  const world = await connectedWorld({ settings: { hooks } });
  await world.post(fixture('UserPromptSubmit.typed', { permission_mode: 'auto', prompt: 'hunter2' }));
  const { code, stdout } = await world.cay(['doctor']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Another PermissionRequest hook[^]*Auto mode/)]);
  expect(stdout).not.toMatch(new RegExp(`hunter2|[0-9a-f]{64}|${world.home}`));
});

test('the plugin and the device are told apart', async () => {
  const world = await connectedWorld();
  const deck = await dial(readEnvironment(world.env, ''), 'deck');
  onTestFinished(() => deck.close());
  expect((await doctor(world)).notes).toEqual(['Desktop', 'Device']);
  await deck.client.call({ type: 'presence', canAnswer: true });
  expect((await doctor(world)).notes).toEqual(['Desktop']);
  deck.close();
  expect((await doctor(world)).notes).toEqual(['Desktop', 'Plugin', 'Device']);
});

test('a story survives the hub and a rotation of the log, and holds nothing that was asked', async () => {
  const world = await connectedWorld();
  const held = world.post(bashRequest('echo hunter2'));
  const [request] = await world.requests();
  await world.answer(request, { type: 'deny', message: 'hunter2' });
  await held;
  await world.answer(request, 'allow').catch(() => {});
  await world.hub.stop();
  expect(world.log()).not.toMatch(/hunter2|[0-9a-f]{64}/);

  const path = join(world.folder, 'cay.log');
  const log = openLog(path);
  for (let line = 0; line < 3000; line++) log.write('- '.repeat(200));
  await log.flush();
  expect([statSync(`${path}.1`).mode & 0o777, readFileSync(`${path}.1`, 'utf8').includes(request.id)]).toEqual([
    0o600,
    true,
  ]);
  const { stdout } = await world.cay(['doctor', request.id.slice(0, 8)]);
  expect(stdout).toMatch(/arrived: Bash[^]*over HTTP[^]*denied by cli[^]*delivered[^]*refused an answer by cli/);
  expect(await world.cay(['doctor', 'zz'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no request') });
});
