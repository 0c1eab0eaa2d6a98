import { expect, test } from 'vitest';
import { contains, shapeOf, stageBounds } from '../../src/main/windows/geometry.ts';
import { notchOf } from '../../src/main/windows/notch.ts';
import { islandRecipe, safePreferences } from '../../src/main/windows/window-options.ts';
import { windowSystemOf } from '../../src/main/windows/window-system.ts';

const screen = (x, width, height, bar) => ({
  bounds: { x, y: 0, width, height },
  workArea: { x, y: bar, width, height: height - bar },
});

test.each([
  ['darwin', {}, '', 'macos'],
  ['win32', {}, '', 'windows'],
  ['linux', { DISPLAY: ':0' }, '', 'x11'],
  ['linux', { DISPLAY: ':0', XDG_SESSION_TYPE: 'wayland' }, '', 'wayland'],
  ['linux', { DISPLAY: ':0', XDG_SESSION_TYPE: 'wayland' }, 'x11', 'x11'],
])('%s with %j and the switch %j is %s', (platform, variables, ozone, system) =>
  expect(windowSystemOf(platform, variables, ozone)).toBe(system),
);

const floating = { focusable: false, alwaysOnTop: true, skipTaskbar: true };

test.each([
  ['macos', { ...floating, type: 'panel', acceptFirstMouse: true, enableLargerThanScreen: true }, 'ignore-mouse'],
  ['windows', { ...floating, type: 'toolbar' }, 'shape'],
  ['x11', floating, 'shape'],
  ['wayland', { focusable: true, movable: true, skipTaskbar: false }, 'fit-window'],
])('the window on %s', (system, options, clickThrough) =>
  expect(islandRecipe(system)).toMatchObject({
    options: { show: false, frame: false, transparent: true, ...options },
    clickThrough,
  }),
);

test('pages are isolated and sandboxed', () =>
  expect(safePreferences('preload')).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false }));

test.each([
  ['below a menu bar', screen(0, 1440, 900, 25), undefined, 720, 25],
  ['around a notch', screen(0, 1512, 982, 37), { width: 185, height: 32 }, 756, 0],
  ['on a screen to the left', screen(-1920, 1920, 1080, 0), undefined, -960, 0],
  ['within a tiny screen', screen(0, 400, 300, 20), undefined, 200, 20],
])('the stage is top centre %s', (_, display, notch, centre, top) => {
  const { x, y, width, height } = stageBounds(display, notch);
  expect([x + width / 2, y]).toEqual([centre, top]);
  expect(contains(display.bounds, { x: x + width - 1, y: y + height - 1 })).toBe(true);
});

test.each([
  [true, 37, '184.5 32\n', { width: 185, height: 32 }],
  [true, 37, '0 0', undefined],
  [true, 37, '', { width: 200, height: 37 }],
  [true, 25, '', undefined],
  [false, 37, '185 32', undefined],
])('built in: %s, a menu bar of %i, measured as %j', (internal, bar, measured, notch) =>
  expect(notchOf({ ...screen(0, 1512, 982, bar), internal }, measured)).toEqual(notch),
);

test.each([
  [60, 10, true],
  [10, 30, true],
  [109, 30, true],
  [10, 10, false],
  [109, 49, false],
  [60, 50, false],
])("a pill's shape takes a click at %i, %i: %s", (x, y, isHit) => {
  const shape = shapeOf({ x: 10, y: 10, width: 100, height: 40, radius: 99 });
  expect(shape.some((row) => contains(row, { x, y }))).toBe(isHit);
});

test('an empty outline never means the whole window', () =>
  expect(shapeOf({ x: 0, y: 0, width: 0, height: 0, radius: 0 })).toEqual([{ x: 0, y: 0, width: 1, height: 1 }]));
