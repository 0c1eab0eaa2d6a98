import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { button } from '../support/browser.ts';
import { startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { WAITER } from '../support/island.ts';
import { bash } from '../support/mock-api.ts';
import { run } from '../support/processes.ts';
import { sleep, until } from '../support/until.ts';
import { decisionOf, makeWorld } from '../support/world.ts';

async function runningApp(options = {}, screen = '1280x800') {
  const world = await makeWorld(options);
  await world.cay(['connect']);
  const desktop = await startDesktop(world, screen);
  const app = await desktop.startApp();
  await app.island.locator('.pill').waitFor();
  await until(() => world.hookFor('PermissionRequest'));
  return { world, desktop, app, island: app.island };
}

const armed = (page) => button(page, 'Deny').click({ trial: true });

describe.skipIf(!inject('electron'))('the keyboard in the desktop app', () => {
  test('a reply is typed with real keys, and the terminal then has the keyboard again', async () => {
    const { world, desktop, app, island } = await runningApp({
      scripts: { go: ['Want tests too?', 'Added them. Push?'] },
    });
    const tui = await startTui(world);
    const terminal = await desktop.terminal(tui.attach);
    await tui.submit('Go [[go]]');
    await desktop.click(island.getByLabel('Reply'));
    const typing = await app.page('typing');
    await until(
      async () =>
        (await desktop.focused()) !== terminal &&
        typing.evaluate(() => document.hasFocus() && document.activeElement.tagName === 'TEXTAREA'),
    );
    await desktop.xdotool('type', 'Only unit');

    // Esc gives the keyboard back, and the draft stays on the card.
    await desktop.xdotool('key', 'Escape');
    await expect.poll(desktop.focused).toBe(terminal);
    await expect.poll(() => island.getByLabel('Reply').inputValue()).toBe('Only unit');
    await desktop.click(island.getByLabel('Reply'));
    await button(typing, 'Send').click({ trial: true });
    await desktop.xdotool('type', ' tests');
    await desktop.screenshot('typing', '600x260+340+0');
    await desktop.xdotool('key', 'Return');
    await tui.waitFor(/Added them\./);
    expect(world.api.lastSent()).toContain('Only unit tests');
    await expect.poll(desktop.focused).toBe(terminal);
    await island.getByText('Push?').waitFor();
    expect(await island.getByLabel('Reply').inputValue()).toBe('');
  });

  test("when a session goes on under a half-typed reply, the rest does not answer the terminal's dialog", async () => {
    const background = bash('until [ -e finished ]; do sleep 0.2; done; touch seen', { run_in_background: true });
    const scripts = { go: [background, 'Want tests too?', bash('touch unasked')] };
    const { world, desktop, app, island } = await runningApp({ scripts });
    const tui = await startTui(world);
    const terminal = await desktop.terminal(tui.attach);
    await tui.submit('Go [[go]]');
    await world.answer((await world.requests())[0], 'allow');
    await desktop.click(island.getByLabel('Reply'));
    await button(await app.page('typing'), 'Yes').click({ trial: true });
    await desktop.xdotool('type', 'No, leave');

    writeFileSync(join(world.project, 'finished'), '');
    await world.requests();
    await tui.dialog();
    await desktop.xdotool('type', ' it alone');
    await desktop.xdotool('sleep', 0.5, 'key', 'Return');
    await sleep(1500); // long enough to go wrong
    expect(world.has('unasked')).toBe(false);
    await desktop.xdotool('key', 'Escape');
    await expect.poll(desktop.focused).toBe(terminal);
    await island.getByText('1 waiting').waitFor();
  });

  test('the keyboard follows own words to the next question, and Back from a form gives it up', async () => {
    const { world, desktop, app, island } = await runningApp();
    const terminal = await desktop.terminal(['cat']);
    void world.post(fixture('PermissionRequest.AskUserQuestion-several'));
    await desktop.click(island.getByLabel('Something else'));
    const typing = await app.page('typing');
    await button(typing, 'Decline').click({ trial: true });
    await desktop.xdotool('type', 'Solid\n');
    await typing.getByText('Question 2 of 3').waitFor();
    await button(typing, 'Decline').click({ trial: true });
    await desktop.xdotool('type', '2 of them');
    await expect.poll(() => typing.getByLabel('Something else').inputValue()).toBe('2 of them');

    await desktop.click(button(typing, 'Give a reason, or stop'));
    await typing.getByLabel('Tell Claude why').waitFor();
    await desktop.click(button(typing, 'Back'));
    await expect.poll(desktop.focused).toBe(terminal);
  });

  test('a request that is settled while the typing window loads leaves the pill and the keyboard', async () => {
    const { world, desktop, app, island } = await runningApp();
    const terminal = await desktop.terminal(['cat']);
    void world.post(bashRequest('ls'));
    const [request] = await world.requests();
    await armed(island);
    await world.answer(request, 'terminal');
    await island.evaluate(() => window.cay.send.handOver({ panel: 'card', keyboard: {} }));
    const typing = await app.page('typing');
    await typing.waitForLoadState();
    await sleep(1000); // long enough to go wrong
    await island.locator('.pill').waitFor();
    await expect.poll(desktop.focused).toBe(terminal);
  });

  test('an island that hid under the pointer does not keep a later reply in front of a request', async () => {
    const { world, desktop, island } = await runningApp();
    await desktop.click(island.locator('.pill'));
    await island.getByText('No sessions').waitFor();
    await world.client.call({ type: 'prefer', changes: { hideWhenIdle: true } });
    await desktop.click(button(island, 'Fold'));
    await island.locator('.island').waitFor({ state: 'detached' });
    await desktop.xdotool('mousemove', 10, 700);
    void world.post(fixture('Stop.question', { session_id: 'other' }), WAITER);
    await island.locator('.card [aria-disabled="false"]').first().waitFor();
    void world.post(bashRequest('echo urgent'));
    await expect.poll(() => island.locator('.card').textContent()).toContain('urgent');
  });

  test('a long card keeps its buttons on a low screen', async () => {
    const { world, desktop, island } = await runningApp({}, '910x480');
    const held = world.post(bashRequest('echo a line\n'.repeat(60)));
    await button(island, 'More below').waitFor();
    expect(await island.locator('footer').evaluate((row) => row.getBoundingClientRect().bottom)).toBeLessThan(480);
    await desktop.click(button(island, 'Deny'));
    expect(decisionOf(await held).behavior).toBe('deny');
  });

  test('hotkeys act only on a card that is on show, and a held one answers once', async () => {
    const { world, desktop, island } = await runningApp();
    const held = [];
    for (const name of ['one', 'two', 'three']) {
      held.push(world.post(bashRequest(`echo ${name}`)));
      await world.requests(held.length);
    }
    await armed(island);
    await desktop.xdotool('key', 'alt+shift+j');
    await island.getByText('2 of 3').waitFor();
    await armed(island);
    await desktop.xdotool('keydown', 'alt+shift+y', 'sleep', 2, 'keyup', 'alt+shift+y');
    expect(decisionOf(await held[1])).toEqual({ behavior: 'allow' });
    expect(world.client.state.requests).toHaveLength(2);

    await desktop.xdotool('key', 'alt+shift+n');
    expect(decisionOf(await held[0]).behavior).toBe('deny');
    await desktop.click(button(island, 'Fold'));
    await island.getByText('1 waiting').waitFor();
    await desktop.xdotool('sleep', 1, 'key', 'alt+shift+y', 'sleep', 0.5);
    expect(world.client.state.requests).toHaveLength(1);

    // For a flagged request the hotkey only opens the card.
    await world.answer(world.client.state.requests[0], 'terminal');
    void world.post(bashRequest('git push --force'));
    await desktop.click(button(island, 'Fold'));
    await desktop.xdotool('key', 'alt+shift+y');
    await armed(island);
    await desktop.xdotool('sleep', 1, 'key', 'alt+shift+y', 'sleep', 0.5);
    expect(world.client.state.requests).toHaveLength(1);
  });

  test('opened by hotkey, the island works by keyboard alone', async () => {
    const { world, desktop, app, island } = await runningApp();
    const terminal = await desktop.terminal(['cat']);
    const held = world.post(fixture('PermissionRequest.AskUserQuestion-single'));
    await island.getByText('Which framework?').waitFor();
    await desktop.xdotool('key', 'alt+shift+k');
    const typing = await app.page('typing');
    await typing.getByRole('radio').first().click({ trial: true });
    await desktop.xdotool('key', '2');
    await typing.getByRole('radio', { checked: true }).waitFor();
    const focusedText = () => typing.evaluate(() => document.activeElement.textContent);
    await until(() =>
      desktop.xdotool('key', 'shift+Tab', 'sleep', 0.2).then(async () => (await focusedText()) === 'Send'),
    );
    await desktop.xdotool('key', 'Return');
    expect(decisionOf(await held).updatedInput.answers).toEqual({ 'Which framework?': 'Vue' });
    await expect.poll(desktop.focused).toBe(terminal);

    await desktop.xdotool('sleep', 0.8, 'key', 'alt+shift+k');
    await until(async () => (await desktop.focused()) !== terminal && typing.getByLabel('Sessions').isVisible());
    await desktop.xdotool('key', 'Escape');
    await expect.poll(desktop.focused).toBe(terminal);
    await island.locator('.pill').waitFor();
  });

  test('the settings window changes hotkeys, reports a clash, moves and hides the island, and starts Cay at login', async () => {
    const { world, desktop, app, island } = await runningApp();
    await desktop.click(island.locator('.pill'));
    await desktop.click(button(island, 'Settings'));
    const settings = await app.page('settings');
    await settings.getByLabel('Deny').press('Alt+Shift+Y');
    await settings.getByText("Another of Cay's hotkeys has it.").waitFor();
    await settings.getByLabel('Deny').press('Control+Alt+D');
    await until(
      () =>
        world.client.state.preferences.hotkeys.deny === 'Control+Alt+D' &&
        !world.client.state.desktop.hotkeyProblems.deny,
    );

    await settings.getByLabel('Start at login').click();
    const autostart = join(world.home, '.config/autostart/cay.desktop');
    await until(() => existsSync(autostart));
    expect(readFileSync(autostart, 'utf8')).toContain(`Exec="${realpathSync(inject('electron'))}"`);
    await desktop.screenshot('settings-window');
    await settings.getByLabel('Position').fill('-100');
    await expect.poll(() => island.evaluate(() => screenX)).toBe(0);
    await settings.getByLabel('Hide when idle').click();
    await island.locator('.island').waitFor({ state: 'detached' });

    const held = world.post(bashRequest('ls'));
    await armed(island);
    await sleep(100);
    await desktop.xdotool('key', 'ctrl+alt+d');
    expect(decisionOf(await held).behavior).toBe('deny');
  });

  test("while the screen is locked nothing answers, and a subagent's request is let go", async () => {
    const { world, desktop, island } = await runningApp();
    const held = world.post(bashRequest('ls'));
    await armed(island);
    await run('xset', ['s', 'activate'], { env: desktop.env });
    await until(() => world.client.state.isLocked);
    await button(island, 'Allow').dispatchEvent('click'); // real input would end the screen saver
    await island.getByText('The screen is locked.').waitFor();
    expect((await world.post(fixture('PermissionRequest.subagent-Bash'))).body).toBe('');

    await run('xset', ['s', 'reset'], { env: desktop.env });
    await until(() => !world.client.state.isLocked);
    await desktop.xdotool('key', 'alt+shift+y');
    expect(decisionOf(await held)).toEqual({ behavior: 'allow' });
  });

  test('a hotkey that another program holds is reported', async () => {
    const { world } = await runningApp();
    // Openbox binds this one by default.
    const hotkeys = { ...world.client.state.preferences.hotkeys, next: 'Super+D' };
    await world.client.call({ type: 'prefer', changes: { hotkeys } });
    await expect.poll(() => world.client.state.desktop.hotkeyProblems).toEqual({ next: 'Another program has it.' });
  });
});
