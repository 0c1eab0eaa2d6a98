import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reviseSettings } from '../../src/hub/connect/settings-file.ts';
import { withLock } from '../../src/hub/machine/files.ts';
import { sleep } from '../support/until.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

const modeOf = (path) => statSync(path).mode & 0o777;
const bytesOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : null);

test.each([
  ['a BOM', '\uFEFF{\n  "model": "opus"\n}\n'],
  ['CRLF and tabs', '{\r\n\t"hooks": {\r\n\t\t"Stop": [ ]\r\n\t}\r\n}\r\n'],
  ['one line', '{"model":"opus"}'],
  ['an empty file', ''],
  ['a missing file', null],
])('with %s, a second Connect changes nothing and Disconnect gives the bytes back', async (_, settings) => {
  const world = await connectedWorld({ settings });
  const connected = world.settingsText();
  expect(world.hookFor('PermissionRequest').type).toBe('http');
  expect(await world.client.call({ type: 'connect' })).toMatchObject({ changed: false });
  expect(world.settingsText()).toBe(connected);
  await world.client.call({ type: 'disconnect' });
  expect(bytesOf(world.settingsPath)).toBe(settings);
});

test('the backup is dated and private, and the file keeps its mode', async () => {
  const world = await makeWorld({ settings: '{ }' });
  chmodSync(world.settingsPath, 0o664);
  const { backupPath } = await world.json('connect');
  expect(backupPath).toMatch(/\d{4}-\d\d-\d\d/);
  expect([bytesOf(backupPath), modeOf(backupPath), modeOf(world.settingsPath)]).toEqual(['{ }', 0o600, 0o664]);
});

test('a symlink stays one, and its target gets no token', async () => {
  const world = await makeWorld({ settings: '{ }' });
  const target = join(world.project, 'claude.json');
  renameSync(world.settingsPath, target);
  symlinkSync('../shop/claude.json', world.settingsPath);
  await world.serve();
  expect(await world.json('connect')).toMatchObject({ wiring: 'relayed' });
  expect(bytesOf(target)).toContain('PermissionRequest');
  expect(bytesOf(target)).not.toMatch(/[0-9a-f]{64}/);
  await world.json('disconnect');
  expect([lstatSync(world.settingsPath).isSymbolicLink(), bytesOf(target)]).toEqual([true, '{ }']);
});

test('CLAUDE_CONFIG_DIR is honoured, and remembered for Disconnect', async () => {
  const world = await makeWorld({ settings: '{ }' });
  const path = join(world.home, 'work/settings.json');
  await world.cay(['connect'], { CLAUDE_CONFIG_DIR: join(world.home, 'work') });
  expect([bytesOf(path), world.settingsText()]).toEqual([expect.stringContaining('SessionStart'), '{ }']);
  expect(await world.json('disconnect')).toEqual([path]);
  expect(bytesOf(path)).toBeNull();
});

test.each([
  ['invalid JSON', '{\n  "a": 1\n  "b": 2\n}', 0o644, 'line 3'],
  ['a read-only file', '{}', 0o444, 'read-only'],
])('%s is left alone, with the cause', async (_, settings, mode, cause) => {
  const world = await makeWorld({ settings });
  chmodSync(world.settingsPath, mode);
  expect(await world.cay(['connect'])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(world.settingsText()).toBe(settings);
});

test("nothing is lost beside a writer that takes Claude Code's lock", async () => {
  const world = await makeWorld({ settings: '{"count":0}', claude: null });
  await world.serve();
  const increment = async () => {
    const settings = JSON.parse(world.settingsText());
    await sleep(5);
    writeFileSync(world.settingsPath, JSON.stringify({ ...settings, count: settings.count + 1 }));
  };
  for (let round = 0; round < 10; round++) {
    const type = round % 2 ? 'disconnect' : 'connect';
    await Promise.all([world.client.call({ type }), sleep(round).then(() => withLock(world.settingsPath, increment))]);
    expect(world.entries().length > 0).toBe(type === 'connect');
  }
  expect(world.settingsText()).toBe('{"count":10}');
});

test('a save by an editor, which takes no lock, is built upon', async () => {
  const { settingsPath } = await makeWorld({ settings: 'old' });
  await reviseSettings(settingsPath, async (text) => {
    if (text === 'old') writeFileSync(settingsPath, 'saved');
    return { text: `${text} and revised` };
  });
  expect(bytesOf(settingsPath)).toBe('saved and revised');
});
