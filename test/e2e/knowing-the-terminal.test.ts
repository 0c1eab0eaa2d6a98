import { describe, expect, inject, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { DIALOG, startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { islandWithSession } from '../support/island.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findChromium } from '../support/provision.ts';
import { lastUserText } from '../support/terminal-sessions.ts';
import { sleep, until } from '../support/until.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

const delegate = tool('Agent', { description: 'Help', prompt: '[[helper]]', subagent_type: 'general-purpose' });

/** A session that began before Cay, in a tmux pane in an xterm that has the focus. */
async function sessionInFront(scripts, startCay = (world, desktop) => world.serve(desktop.env)) {
  const world = await makeWorld({ scripts });
  await world.json('connect', '--relayed');
  const desktop = await startDesktop(world);
  const tui = await startTui(world);
  const window = await desktop.terminal(tui.attach);
  const cay = await startCay(world, desktop);
  await tui.submit('Hello');
  await world.session(({ terminal, state }) => terminal === 'tmux' && state === 'done');
  return { world, desktop, tui, window, cay };
}

describe.skipIf(!inject('electron') || !findChromium())('knowing the terminal', () => {
  test('the button, the hotkey and cay focus each land on the pane', async () => {
    const { world, desktop, tui, window, cay } = await sessionInFront({ go: [bash('touch x')] }, (_, on) =>
      on.startApp(),
    );
    const shownPid = async () => Number(await tui.tmux('list-clients', '-F', '#{pane_pid}'));
    await tui.submit('[[go]]');
    const [request] = await world.requests();
    const ways = [
      () => desktop.click(button(cay.island, 'Terminal ↗')),
      () => desktop.xdotool('key', 'alt+shift+t'),
      () => world.cay(['focus', request.id.slice(0, 8)]),
    ];
    for (const go of ways) {
      await tui.tmux('new-window', '-t', `${tui.name}:`, 'cat');
      await desktop.terminal(['cat']);
      await go();
      await expect.poll(shownPid).toBe(tui.pid);
      await expect.poll(desktop.focused).toBe(window);
    }
  });

  test("in front, a request is hushed for a while and a subagent's goes to the terminal; elsewhere it shows", async () => {
    const scripts = { go: [bash('touch x'), 'Left.'], delegate: [delegate, 'Sent.'], helper: [bash('touch y')] };
    const { world, desktop, tui, cay } = await sessionInFront(scripts);
    const page = await openPage(cay.link);
    const card = page.getByLabel('Request', { exact: true });
    const isHushed = () => world.client.state.requests.find(({ kind }) => kind === 'permission')?.isHushed;
    // A look that a busy machine makes slow counts as doubt, and then the card shows.
    await until(async () => {
      await tui.submit('[[go]]');
      const [request] = await world.requests();
      await sleep(1000);
      if (isHushed()) return true;
      await world.answer(request, 'deny');
      return !(await world.requests(1, ['reply']));
    });
    expect([await card.count(), await page.getByText('1 waiting').count()]).toEqual([0, 1]);
    await button(page, 'Deny').click();
    await world.requests(1, ['reply']);

    await until(async () => {
      await tui.submit('[[delegate]]');
      const shown = () => world.client.state.requests.find((request) => request.subagent && !request.isHushed);
      await until(async () => shown() ?? DIALOG.test(await tui.screen()));
      if (!shown()) return true;
      await world.answer(shown(), 'deny');
      return !(await world.session(({ state, subagents }) => state === 'done' && subagents.length === 0));
    });
    await tui.dialog();
    expect(world.log()).toMatch(/\w{24} released/);
    await tui.keys('Enter');
    await until(() => world.has('y') && world.client.state.sessions[0].state === 'done');

    await desktop.terminal(['cat']);
    await tui.submit('[[go]]');
    const [{ createdAt }] = await world.requests();
    await until(() => isHushed() === false);
    expect(world.client.state.requests[0].createdAt).toBe(createdAt);
    await card.waitFor();
  });

  test('a reply is typed as a plain user message, once, and the card says so', async () => {
    const { world, page, card, press, tui } = await islandWithSession(['Want tests?', 'Added.']);
    await card.getByText('as your own message').waitFor();
    await page.getByLabel('Reply').fill('Yes, please.\nUnit tests only.');
    await press('Send');
    await tui.waitFor(/Added\./);
    expect(lastUserText(world)).toBe('Yes, please.\nUnit tests only.');
    await sleep(4500); // by then a second delivery, or a warning that there was none, would have come
    expect(world.api.requests).toHaveLength(2);
    expect((await world.session()).warning).toBeUndefined();
  });

  test('a half-typed prompt is left alone: the reply goes as a note, or can be copied', async () => {
    const { world, page, card, press, tui } = await islandWithSession(['Want tests?', 'Added.']);
    await card.getByText('as your own message').waitFor();
    await tui.keys('-l', 'half a thou');
    await tui.waitFor(/half a thou/);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.getByLabel('Reply').fill('Sure');
    await card.getByText('as a note').waitFor();
    await press('Copy and go to the terminal');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('Sure');
    await world.answer((await world.requests(1, ['reply']))[0], { type: 'reply', text: 'Sure' });
    await tui.waitFor(/Added\./);
    expect(world.api.lastSent()).toContain('replied from Cay: Sure');
    expect(await tui.screen()).toMatch(/^❯.half a thou\s*$/m);
  });

  test('nothing is typed while a subagent runs', async () => {
    const scripts = { go: [delegate, 'Meanwhile, more?'], helper: [() => new Promise(() => {})] };
    const world = await connectedWorld({ scripts });
    await startTui(world, { args: ['[[go]]'] });
    const [request] = await world.requests(1, ['reply']);
    await world.session(({ terminal }) => terminal);
    expect(await world.client.call({ type: 'route', id: request.id })).toBe('note');
    await world.answer(request, { type: 'reply', text: 'Go on' });
    await expect.poll(world.api.lastSent).toContain('replied from Cay: Go on');
  });
});
