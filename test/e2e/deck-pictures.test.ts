import { join } from 'node:path';
import { chromium } from 'playwright';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MODE_HEADER } from '../../src/claude/settings/entries.ts';
import { startDeckHost } from '../support/deck-host.ts';
import { deckHtml, everyImageOf, HOSTILE_TEXTS } from '../support/deck-images.ts';
import { SHOTS } from '../support/desktop.ts';
import { fixture } from '../support/fixtures.ts';
import { findChromium } from '../support/provision.ts';
import { connectedWorld } from '../support/world.ts';

async function blankPage() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 1700, height: 700 } });
}

/** Runs in the page: the lines that leave their image, or run into one another. */
function misplacedLines() {
  return [...document.querySelectorAll('svg')].flatMap((image) => {
    const { width, height } = image.viewBox.baseVal;
    const lines = [...image.querySelectorAll('text')].map((text) => {
      const { x, width: length } = text.getBBox();
      const [y, size] = ['y', 'font-size'].map((name) => Number(text.getAttribute(name)));
      return { words: text.textContent, left: x, right: x + length, top: y - 0.75 * size, bottom: y + 0.2 * size };
    });
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isOutside = ({ left, right, top, bottom }) => left < 0 || right > width || top < 0 || bottom > height;
    return lines.filter((line) => isOutside(line) || lines.some((other) => overlap(line, other)));
  });
}

describe.skipIf(!findChromium())('pictures of the keys', () => {
  test('any text stays on its key and clear of the other lines', async () => {
    const page = await blankPage();
    const images = Object.values(HOSTILE_TEXTS).flatMap(everyImageOf);
    await page.setContent(images.join(' '));
    await page.screenshot({ path: join(SHOTS, 'deck-hostile.png'), fullPage: true });
    expect(await page.locator('svg').count()).toBe(images.length);
    expect(await page.evaluate(misplacedLines)).toEqual([]);
  });

  test('the bundled profiles fill a 15-key deck and a Stream Deck +', async () => {
    const world = await connectedWorld();
    const host = await startDeckHost(world, { devices: ['classic', 'plus'] });
    const [classic, plus] = [host.placeProfile('Cay', 'classic'), host.placeProfile('Cay Plus', 'plus')];
    const inProject = (name, event, more) => fixture(event, { session_id: name, cwd: join(world.home, name), ...more });
    for (const name of ['shop', 'docs', 'api', 'infra']) await world.post(inProject(name, 'UserPromptSubmit.typed'));
    await world.post(inProject('api', 'Stop.question'));
    const rule = { toolName: 'Bash', ruleContent: 'npm test *' };
    const suggestion = { type: 'addRules', behavior: 'allow', destination: 'localSettings', rules: [rule] };
    const call = { tool_input: { command: 'npm test -- checkout' }, permission_suggestions: [suggestion] };
    void world.post(inProject('shop', 'PermissionRequest.Bash', call));
    await world.requests(1);
    const rate_limits = { five_hour: { used_percentage: 42 } };
    void world.post(inProject('infra', 'PermissionRequest.ExitPlanMode'));
    await world.post(inProject('shop', 'statusLine', { rate_limits }), { [MODE_HEADER]: 'status' });

    const words = (keys) => keys.map((key) => key.words()).join(' | ');
    await expect.poll(() => words(classic)).toMatch(/shop waiting.*docs working.*api done.*infra waiting.*%.*1 \/ 2/);
    await expect.poll(() => words(plus)).toMatch(/api done.*%.*Allow npm test.*Always npm test \*.*1 \/ 2 npm test/);

    const dial = plus.pop();
    const rowsOf = (keys) =>
      Object.values(Object.groupBy(keys, ({ row }) => row)).map((row) => row.map((key) => key.image()));
    const page = await blankPage();
    const decks = deckHtml(rowsOf(classic)) + deckHtml(rowsOf(plus), dial.image());
    await page.setContent(`<main style="display:inline-flex;gap:40px;align-items:center">${decks}</main>`);
    await page.locator('main').screenshot({ path: join(SHOTS, 'deck.png'), omitBackground: true });
  });
});
