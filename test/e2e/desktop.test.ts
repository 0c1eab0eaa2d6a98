import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { button } from '../support/browser.ts';
import { startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { bashRequest } from '../support/fixtures.ts';
import { bash } from '../support/mock-api.ts';
import { run } from '../support/processes.ts';
import { sleep, until } from '../support/until.ts';
import { decisionOf, makeWorld, REPOSITORY } from '../support/world.ts';

describe.skipIf(!inject('electron'))('the desktop app', () => {
  test('Connect, then real clicks allow and deny a real session, which keeps the keyboard', async () => {
    const scripts = {
      yes: [
        bash('mkdir -p reports && touch reports/checkout.txt', { description: 'Start the checkout report' }),
        'Made it.',
      ],
      no: [bash('touch refused'), 'Left it.'],
    };
    const world = await makeWorld({ scripts });
    execFileSync('git', ['init', '-q', '-b', 'fix/checkout-total'], { cwd: world.project, env: world.env });
    const desktop = await startDesktop(world, '1000x620');
    const { island } = await desktop.startApp();

    await expect.poll(() => island.getByLabel('What Connect adds').textContent()).toContain('PermissionRequest');
    await sleep(500);
    await desktop.screenshot('first-run');
    await desktop.click(button(island, 'Connect'));
    await island.getByText('A test of the hook').waitFor();
    await desktop.click(button(island, /^Allow/));
    await desktop.click(island.getByText('Your answer came back through the hook'));

    const tui = await startTui(world);
    const terminal = await desktop.terminal(tui.attach);
    const focusSeen = new Set();
    const watching = setInterval(() => void desktop.focused().then((id) => focusSeen.add(id)), 50);
    await tui.submit('Start the report [[yes]]');
    await tui.dialog();
    await desktop.screenshot('desktop');
    expect(await island.getByLabel('Request', { exact: true }).textContent()).toContain('fix/checkout-total');
    await desktop.click(button(island, /^Allow(?! all)/));
    await tui.waitFor(/Made it\./);
    expect(world.has('reports/checkout.txt')).toBe(true);

    await desktop.xdotool('type', 'Another [[no]]'); // real keys: they must land in the terminal
    await sleep(400);
    await desktop.xdotool('key', 'Return');
    await island.getByText('refused').waitFor();
    await desktop.click(button(island, 'Deny'));
    await tui.waitFor(/Left it\./);
    clearInterval(watching);
    expect(world.has('refused')).toBe(false);
    expect(world.api.lastSent()).toContain('Denied from Cay.');
    expect([...focusSeen]).toEqual([terminal]);
  });

  test('clicks beside the island reach the window beneath, on every workspace', async () => {
    const world = await makeWorld();
    await world.cay(['connect']);
    const desktop = await startDesktop(world);
    const { island } = await desktop.startApp();
    await desktop.xdotool('set_desktop', 1);
    const clicks = join(world.root, 'clicks');
    await desktop.terminal(['sh', '-c', `stty raw; printf '\\033[?9h'; cat >'${clicks}'`]); // reports each click in 6 bytes
    await island.locator('.pill').waitFor();
    await sleep(600);

    await desktop.xdotool('mousemove', 640, 120, 'click', 1); // inside the window, below the dot
    await expect.poll(() => readFileSync(clicks).length).toBe(6);

    await until(() => world.hookFor('PermissionRequest'));
    const held = world.post(bashRequest('ls'));
    await button(island, 'Deny').click({ trial: true });
    await desktop.xdotool('mousemove', 640, 60, 'click', 1, 'mousemove', 385, 60, 'click', 1); // on the card, then beside it
    await desktop.click(button(island, 'Deny'));
    expect(decisionOf(await held).behavior).toBe('deny');
    expect(readFileSync(clicks).length).toBe(12);
  });

  test('a crashed page comes back with its cards; a second start shows the first; quitting lets go and parks', async () => {
    const world = await makeWorld();
    await world.cay(['connect']);
    const desktop = await startDesktop(world);
    const app = await desktop.startApp();
    await app.island.locator('.pill').waitFor();

    const second = await run(inject('electron'), [REPOSITORY, '--no-sandbox'], { env: desktop.env });
    expect(second.code).toBe(0);
    await app.island.getByText('No sessions').waitFor();
    expect(
      await app.island.evaluate(() => [typeof require, typeof process, window.open('https://127.0.0.1/')]),
    ).toEqual(['undefined', 'undefined', null]);

    const held = world.post(bashRequest('echo survives'));
    await app.island.getByText('survives').waitFor();
    const group = execFileSync('ps', ['-o', 'pid,args', '-g', String(app.child.pid)], { encoding: 'utf8' });
    const { processInfo } = await (await app.island.context().browser().newBrowserCDPSession()).send(
      'SystemInfo.getProcessInfo',
    );
    const renderer = processInfo.find(({ type }) => type === 'renderer').id;
    expect(group).toContain(String(renderer));
    process.kill(renderer, 'SIGKILL');
    await until(() => app.island.isClosed());
    await (await app.page()).getByText('survives').waitFor();

    await app.stop();
    expect(await held).toMatchObject({ status: 200, body: '' });
    expect(world.entries().filter(({ hook }) => hook.type === 'http')).toEqual([]);
  });
});
