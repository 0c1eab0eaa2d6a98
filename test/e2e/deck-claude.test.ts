import { describe, expect, inject, test } from 'vitest';
import { TONES } from '../../src/streamdeck-plugin/image/face.ts';
import { button } from '../support/browser.ts';
import { startTui } from '../support/claude.ts';
import { startDeckHost } from '../support/deck-host.ts';
import { groundOf } from '../support/deck-images.ts';
import { startDesktop } from '../support/desktop.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findProgram } from '../support/provision.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

async function startDeck(world) {
  const keys = (await startDeckHost(world)).placeProfile('Cay');
  const all = (wanted) => keys.filter(({ name }) => name === wanted);
  return { ...Object.fromEntries(keys.map((key) => [key.name, key])), options: all('option') };
}

describe.skipIf(!inject('electron'))('the deck beside the island', () => {
  test("a key runs a real session's tool and takes the card away; a click in the island dims the keys", async () => {
    const long = `touch clicked && echo ${'and-more-'.repeat(20)}end`;
    const world = await makeWorld({ scripts: { go: [bash('touch pressed'), bash(long), 'Made both.'] } });
    const desktop = await startDesktop(world);
    const { island } = await desktop.startApp();
    await world.cay(['connect']);
    const { allow, deny, request } = await startDeck(world);
    const tui = await startTui(world);
    await tui.submit('Go [[go]]');

    const [{ id }] = await world.requests();
    const card = island.locator(`[data-request="${id}"]`);
    await card.waitFor();
    await allow.answer(/touch pressed/);
    await expect.poll(() => world.has('pressed')).toBe(true);
    await card.waitFor({ state: 'detached' });

    await request.shows(/touch clicked .*…/);
    await expect.poll(() => island.getByLabel('Request', { exact: true }).textContent()).toContain(long);
    await expect.poll(() => groundOf(allow.image())).toBe(TONES.allow.ground);
    await desktop.click(button(island, /^Allow(?! (all|this))/));
    await tui.waitFor(/Made both\./);
    const unlit = TONES.unlit.ground;
    await expect.poll(() => [allow, deny].map((key) => groundOf(key.image()))).toEqual([unlit, unlit]);
    expect(world.has('clicked')).toBe(true);
  });
});

describe.skipIf(!findProgram('tmux'))('the deck alone', () => {
  test('answers a question, adds a rule, replies and stops a turn', async () => {
    const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
    const ask = tool('AskUserQuestion', {
      questions: [{ question: 'Which colour?', header: 'Colour', multiSelect: false, options }],
    });
    const build = bash('node build.js');
    const scripts = { go: [ask, build, build, 'Built twice. Clean up?', bash('touch unwanted'), 'Carried on.'] };
    const world = await connectedWorld({ scripts });
    const deck = await startDeck(world);
    const tui = await startTui(world);
    await tui.submit('Go [[go]]');

    await deck.options[1].answer(/Blue/);
    await deck.always.answer(/node build\.js this project/);
    await deck.options[0].answer(/Yes/);
    await deck.allow.shows(/touch unwanted/);
    expect(world.api.lastSent()).toMatch(/Which colour\?\W+Blue.*"Yes"/);

    await tui.dialog();
    await deck.deny.answer(/hold to stop/, { isHeld: true });
    await tui.waitFor(/Interrupted/);
    expect(world.has('unwanted')).toBe(false);
    expect(await tui.screen()).not.toContain('Carried on.');
  });
});
