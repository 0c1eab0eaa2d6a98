import { expect, onTestFinished, test, vi } from 'vitest';
import { autostartEntry } from '../../src/main/autostart.ts';
import { withoutRepeats } from '../../src/main/key-repeat.ts';
import { loginVariables } from '../../src/main/login-environment.ts';
import { chooseDisplay, stageBounds } from '../../src/main/windows/geometry.ts';
import { islandRecipe, typingRecipe } from '../../src/main/windows/window-options.ts';
import { markdownPieces } from '../../src/renderer/card/markdown-pieces.ts';
import { acceleratorOf } from '../../src/renderer/settings/accelerator.ts';

test.each([
  ['primary', 1],
  ['pointer', 3],
  ['2', 2],
  ['99', 1],
])('the display for "%s" is %i', (choice, id) => {
  const all = [{ id: 1 }, { id: 2 }, { id: 3 }];
  expect(chooseDisplay(choice, all, all[0], () => all[2]).id).toBe(id);
});

test('the furthest positions keep the island on its display', () => {
  const area = { x: -1000, y: 0, width: 1000, height: 800 };
  const [left, right] = [-100, 100].map((position) =>
    stageBounds({ bounds: area, workArea: area }, undefined, position),
  );
  expect([left.x, right.x + right.width]).toEqual([-1000, 0]);
});

test.each(['macos', 'windows', 'x11'])(
  'on %s only the twin can take the keyboard, below the list of an input method',
  (system) => {
    expect(islandRecipe(system).options.focusable).toBe(false);
    expect(typingRecipe(system)).toMatchObject({ options: { focusable: true, skipTaskbar: true }, level: 'floating' });
  },
);

test('a held hotkey counts once', () => {
  let [now, presses] = [0, 0];
  const press = withoutRepeats(
    () => presses++,
    () => now,
  );
  for (now of [0, 660, 700, 740, 1400, 3000]) press();
  expect(presses).toBe(2);
});

test.each([
  [{ key: '¥', code: 'KeyY', ctrlKey: true, altKey: true }, 'Control+Alt+Y'],
  [{ key: 'z', code: 'KeyY', metaKey: true }, 'Command+Z'],
  [{ key: 'Y', code: 'KeyY', shiftKey: true }, undefined],
  [{ key: 'Alt', code: 'AltLeft', altKey: true }, undefined],
])('%j is the hotkey %s', (keys, accelerator) => {
  expect(acceleratorOf(keys, true)).toBe(accelerator);
});

test('an odd path stays one word in the autostart entry', () => {
  expect(autostartEntry(['/opt/My $app 100%/cay'])).toContain(String.raw`Exec="/opt/My \\$app 100%%/cay"`);
});

test('long Markdown is split without loss, and never inside a fence', () => {
  const text = `${'words '.repeat(400)}\n\n\`\`\`\n${'code\n\n'.repeat(300)}\`\`\`\n\n`.repeat(5);
  const pieces = markdownPieces(text);
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.join('')).toBe(text);
  expect(pieces.filter((piece) => piece.split('```').length % 2 === 0)).toEqual([]);
});

test('a login shell that fails is not waited for', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const variables = { SHELL: '/no/such/shell', PATH: '/bin' };
  expect(await loginVariables(variables)).toEqual(variables);
});
