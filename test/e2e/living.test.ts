import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { openIsland, WAITER } from '../support/island.ts';
import { findChromium } from '../support/provision.ts';
import { sleep, until } from '../support/until.ts';
import { decisionOf, makeWorld } from '../support/world.ts';

const asking = (message = 'Want tests?') =>
  fixture('Stop.question', { session_id: 'other', last_assistant_message: message });

describe.skipIf(!findChromium())('living with the island', () => {
  test('a request displaces a reply card, but not from under the pointer or a draft, and the draft survives', async () => {
    const { world, page, card, press } = await openIsland({ claude: null });
    const waiter = world.post(asking(), WAITER);
    await card.getByText('Want tests?').waitFor();
    void world.post(bashRequest('echo first'));
    await card.getByText('first').waitFor();
    await press('Deny');

    await page.getByLabel('Reply').fill('Half a thought');
    await page.mouse.move(5, 600);
    void world.post(bashRequest('echo second'));
    await card.getByText('2 of 2').waitFor();
    expect(await card.textContent()).toContain('Want tests?');
    await press('Previous request');
    await press('Deny');
    await expect.poll(() => page.getByLabel('Reply').inputValue()).toBe('Half a thought');
    await press('Send');
    expect((await waiter).body).toContain('Half a thought');
  });

  test('Enter during IME composition does not send', async () => {
    const { world, page } = await openIsland({ claude: null });
    const waiter = world.post(asking(), WAITER);
    await button(page, 'Yes').click({ trial: true });
    await page.getByLabel('Reply').click();
    const input = await page.context().newCDPSession(page);
    await input.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
    await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await input.send('Input.insertText', { text: '日本' });
    await page.keyboard.press('Enter');
    expect((await waiter).body).toMatch(/: 日本$/);
  });

  test('a question soon folds away and stays held', async () => {
    const { world, page, card } = await openIsland({ claude: null });
    await page.clock.install();
    void world.post(asking(), WAITER);
    await card.waitFor();
    await page.clock.runFor(13_000);
    await page.locator('.pill').waitFor();
    expect(await world.requests(1, ['reply'])).toHaveLength(1);
  });

  test('Do Not Disturb makes no sound and opens no card, lets a subagent go, and ends on time', async () => {
    const { world, page, card } = await openIsland({ claude: null });
    await page.evaluate(() => {
      window.tones = 0;
      OscillatorNode.prototype.start = () => window.tones++;
    });
    await world.client.call({ type: 'prefer', changes: { quietUntil: Date.now() + 3_600_000 } });
    await page.getByLabel('Do Not Disturb').waitFor();
    void world.post(bashRequest('ls'));
    await page.getByText('1 waiting').waitFor();
    expect(decisionOf(await world.post(fixture('PermissionRequest.subagent-Bash')))).toBeUndefined();
    expect([await card.count(), await page.evaluate(() => window.tones)]).toEqual([0, 0]);

    await world.client.call({ type: 'prefer', changes: { quietUntil: Date.now() + 200 } });
    await until(() => world.client.state.preferences.quietUntil === null);
    void world.post(bashRequest('pwd'));
    await card.waitFor();
    expect(await page.evaluate(() => window.tones)).toBeGreaterThan(0);
  });

  test('Markdown loads nothing, runs nothing, hides nothing, and links only to the web', async () => {
    const { world, page, card } = await openIsland({ claude: null });
    let fetches = 0;
    const server = createServer((_, response) => response.end(String(fetches++))).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(await until(() => server.address())).port}`;
    const plan = `![shot](${url}/a.png) <img src="${url}/b" onerror="window.ran=1"> <!-- unseen comment -->\n\n[web](${url}/c) [js](javascript:ran=1) [file](file:///etc/hosts)\n\n[note]: hidden-definition\n\n[^1]: hidden footnote\n\n${'>'.repeat(15_000)} deep`;
    void world.post(fixture('PermissionRequest.ExitPlanMode', { tool_input: { plan: plan.split('\n\n>')[0] } }));
    await card.getByText('[image: shot').waitFor();
    for (const words of ['<img', 'unseen comment', 'hidden-definition', 'hidden footnote'])
      expect(await card.textContent()).toContain(words);
    expect(
      await card
        .locator('a')
        .evaluateAll((links) => links.map(({ href }) => href).filter((href) => !href.includes('/b'))),
    ).toEqual([`${url}/c`]);
    await sleep(200);
    expect([fetches, await page.evaluate(() => window.ran)]).toEqual([0, undefined]);

    await world.answer((await world.requests())[0], 'terminal');
    void world.post(fixture('PermissionRequest.ExitPlanMode', { tool_input: { plan } }));
    await card.getByText('>>>>>').first().waitFor();
  });

  test('cay demo shows every kind of card, and leaves nothing behind', async () => {
    const world = await makeWorld({ claude: null });
    const before = world.settingsText();
    const demo = world.startCay(['demo'], { TMPDIR: world.root, HTTP_PROXY: world.api.url }); // which makes the hooks relayed
    const [link] = await until(() => /http:\/\/127\S+/.exec(demo.output.stdout));
    const page = await openPage(link);
    const press = (name) => button(page, name).click();
    await page.locator('.line.added').first().waitFor();
    await press('Allow');
    await press('Always');
    await page.getByRole('radio').first().click();
    await press('Next');
    await page.getByRole('checkbox').first().click();
    await press('Send');
    await page.getByText('--force').waitFor();
    await press('Deny');
    await press('Accept edits');
    await press('Yes');
    await page.locator('.pill').waitFor();

    await demo.stop('SIGINT');
    expect(world.settingsText()).toBe(before);
    expect(readdirSync(world.root).filter((name) => name.startsWith('cay-demo'))).toEqual([]);
    expect(existsSync(world.folder)).toBe(false);
  });
});
