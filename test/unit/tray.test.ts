import { expect, test } from 'vitest';
import { EMPTY_STATE } from '../../src/core/contract.ts';
import { drawTrayIcon } from '../../src/main/tray-icon.ts';
import { trayMenu } from '../../src/main/tray-menu.ts';

const ACTIONS = { show: 'show', connect: 'connect', disconnect: 'disconnect', quit: 'quit' };

test.each([
  [[], ['show', 'connect', 'quit']],
  [[{ wiring: 'direct' }], ['show', 'disconnect', 'quit']],
  [[{ problem: 'gone' }], ['show', 'connect', 'disconnect', 'quit']],
])('with the connections %j the menu offers %j', (connections, offered) =>
  expect(trayMenu({ ...EMPTY_STATE, connections }, ACTIONS).flatMap(({ click }) => click ?? [])).toEqual(offered),
);

test('the menu counts what waits', () => {
  const requests = [{ kind: 'permission' }, { kind: 'permission' }];
  expect(trayMenu({ ...EMPTY_STATE, requests }, ACTIONS)[0].label).toBe('2 waiting');
});

test.each([true, false])('each count up to ten has its own icon (template: %s)', (isTemplate) => {
  const icons = Array.from({ length: 13 }, (_, count) => drawTrayIcon(count, isTemplate).join());
  expect(new Set(icons).size).toBe(11);
  expect(icons[12]).toBe(icons[10]);
});

test('a template has no colour', () =>
  expect(new Set(drawTrayIcon(3, true).filter((_, index) => index % 4 < 3))).toEqual(new Set([0])));

test('only a packaged app offers to install the command', () => {
  const labels = (actions) => trayMenu(EMPTY_STATE, actions).map(({ label }) => label);
  expect(labels({ ...ACTIONS, installCommand: 'install' })).toContain('Install the cay command');
  expect(labels(ACTIONS)).not.toContain('Install the cay command');
});
