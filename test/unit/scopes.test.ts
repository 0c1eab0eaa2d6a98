import { expect, test } from 'vitest';
import { entriesFor } from '../../src/claude/settings/entries.ts';
import { rulesAgainst } from '../../src/claude/settings/scopes.ts';
import { chooseWiring } from '../../src/claude/settings/wiring-policy.ts';
import { versionToSuit } from '../../src/hub/connect/records.ts';
import { Sightings } from '../../src/hub/connect/sightings.ts';
import { addressOf } from '../../src/link/address.ts';

test.each([
  ['2.1.281', true, {}, 'relayed'],
  [undefined, true, {}, 'relayed'],
  ['2.1.281', false, { env: { https_proxy: 'http://proxy.invalid' } }, 'relayed'],
  ['2.1.281', false, { env: { https_proxy: '' } }, 'direct'],
  ['2.1.358', true, { env: { HTTPS_PROXY: 'http://proxy.invalid' } }, 'direct'],
])('version %s, proxy %s and settings %j are %s', (version, hasProxy, settings, wiring) =>
  expect(chooseWiring({ isHubRunning: true, version, hasProxy, settings: [settings] }).wiring).toBe(wiring),
);

test('an unknown version gets the ten base events', () => {
  const entries = entriesFor('direct', { isWindows: false, launcherPath: '/relay', port: 1, token: '' });
  expect(new Set(entries.map(({ event }) => event)).size).toBe(10);
});

test('Windows relays over a named pipe, with the launcher as one argument', () => {
  expect(addressOf({ platform: 'win32', folder: String.raw`C:\Users\A B\.cay` }).socket).toMatch(/^\\\\\.\\pipe\\cay-/);
  const launcherPath = String.raw`C:\Users\A B\.cay\relay.cmd`;
  const entries = entriesFor('relayed', { isWindows: true, version: '2.1.358', launcherPath });
  expect(entries.filter(({ hook }) => hook.args.includes(launcherPath))).toHaveLength(17);
});

test("an older session's version counts for a week, and only for its own folder", () => {
  const files = ['/a', '/b'].map((folder) => ({ settingsPath: `${folder}/settings.json`, claudeVersion: '2.1.358' }));
  const sightings = new Sightings();
  for (const version of ['2.1.281', '2.1.400']) sightings.add({ configFolder: '/a', projectFiles: [], version }, 0);
  const versionsAt = (now) => files.map((file) => versionToSuit(sightings.applyTo(file, files, now), now));
  expect(versionsAt(6 * 86_400_000)).toEqual(['2.1.281', '2.1.358']);
  expect(versionsAt(8 * 86_400_000)).toEqual(['2.1.358', '2.1.358']);
});

test.each([
  ['rm -rf x', ['deny rule Bash(rm *)']],
  ['ls && git push', ['ask rule Bash(git push:*)']],
  ['rmdir x', []],
])('the rules against %s are %j', (command, rules) => {
  const permissions = { deny: ['Bash(rm *)', 'Read(*)', null], ask: ['Bash(git push:*)'] };
  expect(rulesAgainst(command, { settings: { permissions } })).toEqual(rules);
});
