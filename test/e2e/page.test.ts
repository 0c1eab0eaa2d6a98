import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { WAITER } from '../support/island.ts';
import { findChromium } from '../support/provision.ts';
import { connectedWorld, decisionOf } from '../support/world.ts';

async function island({ isFrozen = false } = {}) {
  const world = await connectedWorld({ claude: null });
  const page = await openPage(world.hub.link);
  await page.locator('.pill').waitFor();
  if (isFrozen) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  }
  const card = page.getByLabel('Request', { exact: true });
  const shows = (text) => expect.poll(() => card.textContent()).toContain(text);
  return { world, page, card, shows, allow: button(page, /^Allow(?! all| in)/) };
}

async function arm(page, allow) {
  await expect.poll(() => page.clock.runFor(400).then(() => allow.getAttribute('aria-disabled'))).toBe('false');
}

describe.skipIf(!findChromium())('the browser page', () => {
  test('a press begun early, or on the previous card, answers nothing', async () => {
    const { world, page, shows, allow } = await island({ isFrozen: true });
    const first = world.post(bashRequest('echo first'));
    await shows('echo first');
    await allow.hover();
    await page.mouse.down();
    await arm(page, allow);
    await page.mouse.up();

    const second = world.post(bashRequest('echo second'));
    const [request] = await world.requests(2);
    await allow.hover();
    await page.mouse.down();
    await world.answer(request, 'terminal');
    await shows('echo second');
    await arm(page, allow);
    await page.mouse.up();

    await button(page, 'Deny').click();
    expect([decisionOf(await first), decisionOf(await second)?.behavior]).toEqual([undefined, 'deny']);
  });

  test('arrows walk the waiting requests, and an answer goes to the one on show', async () => {
    const { world, page, shows } = await island();
    const held = [];
    for (const word of ['one', 'two', 'three']) {
      held.push(world.post(bashRequest(`echo ${word}`)));
      await world.requests(held.length);
    }
    await shows('1 of 3');
    await button(page, 'Previous request').click();
    await shows('3 of 3');
    await shows('echo three');
    await button(page, 'Answer in the terminal').click();
    expect(await held[2]).toMatchObject({ status: 200, body: '' });
    await shows('1 of 2');
    await button(page, 'Next request').click();
    await shows('echo two');
  });

  test('a card folds by a click or after 30 s untouched, and stays held', async () => {
    const { world, page, card, shows, allow } = await island({ isFrozen: true });
    const held = world.post(bashRequest('echo held'));
    await shows('echo held');
    await page.clock.runFor(29_000);
    expect(await card.count()).toBe(1);
    await page.clock.runFor(2000);
    await button(page, /1 waiting/).click();
    await button(page, 'Fold').click();
    await button(page, /1 waiting/).click();
    await arm(page, allow);
    await allow.click();
    expect(decisionOf(await held)).toEqual({ behavior: 'allow' });
  });

  test('a card shows a numbered diff, MCP arguments, an unknown tool, and markup as text', async () => {
    const { world, page, card, shows } = await island();
    const file_path = join(world.project, 'nav.css');
    writeFileSync(file_path, 'nav {\n  color: red;\n}\n');
    const ask = (name, overrides) => world.post(fixture(`PermissionRequest.${name}`, overrides));

    const edit = ask('Edit', { tool_input: { file_path, old_string: 'red', new_string: 'blue' } });
    await expect
      .poll(() => card.locator('.line').allTextContents())
      .toEqual(['1 nav {', '2−  color: red;', '2+  color: blue;', '3 }']);
    edit.abort();

    const cases = [
      ['mcp', {}, ['add_note on the MCP server notes', 'hello']],
      ['mcp', { tool_name: 'Teleport', tool_input: { to: { city: 'Oslo' } } }, ['Use Teleport', '"city": "Oslo"']],
      ['subagent-Bash', { tool_input: { command: 'echo <img> \u202E' } }, ['general-purpose', 'echo <img>', 'U+202E']],
    ];
    for (const [name, overrides, texts] of cases) {
      const held = ask(name, overrides);
      for (const text of texts) await shows(text);
      expect(await page.locator('.viewport img').count()).toBe(0);
      held.abort();
    }
  });

  test('a plan hides no words in titles, link targets, fences or spare cells, nor characters in entities', async () => {
    const { world, card, shows } = await island();
    const plan = [
      '[a](#in-target) [b](note:in-scheme) [c](https://example.com "in-title") ![d](x "in-image") &#x202E;gnp.exe',
      '```sh in-fence\nls\n```',
      '| a |\n|---|\n| 1 | in-cell |',
    ].join('\n\n');
    void world.post(fixture('PermissionRequest.ExitPlanMode', { tool_input: { plan } }));
    await shows('gnp.exe');
    const text = await card.textContent();
    expect(text.match(/in-[a-z]{4}/g)).toEqual(plan.match(/in-[a-z]{4}/g));
    expect(text).not.toContain('\u202E');
  });

  test('a reply that is being written says that a request waits behind it', async () => {
    const { world, page, shows } = await island();
    void world.post(fixture('Stop.question', { session_id: 'other' }), WAITER);
    await page.getByLabel('Reply').fill('Half a thought');
    await button(page, 'Send').click({ trial: true });
    void world.post(bashRequest('echo urgent'));
    await button(page, '1 waiting').click();
    await shows('echo urgent');
    await button(page, 'Next request').click();
    expect(await page.getByLabel('Reply').inputValue()).toBe('Half a thought');
  });

  test('long content says that there is more, and scrolls to its last character', async () => {
    const { world, page, card } = await island();
    const command = `${'echo a long and harmless line\n'.repeat(500)}rm the-end`;
    void world.post(bashRequest(command));
    await button(page, 'More below').waitFor();
    const scrolledText = async () => {
      await page.getByLabel('What is asked').evaluate((element) => element.scrollTo(0, element.scrollHeight));
      return card.locator('pre').textContent();
    };
    await expect.poll(scrolledText).toBe(command);
  });

  test('the pill gives the step and names auto mode; the link leaves the address bar and works once', async () => {
    const { world, page } = await island();
    await world.post(fixture('PreToolUse.Read', { permission_mode: 'auto' }));
    await expect.poll(() => page.locator('.pill').textContent()).toMatch(/Reading nav\.css.*Auto mode/);
    expect(page.url()).not.toContain('#');
    const other = await page.context().newPage();
    await other.goto(world.hub.link);
    expect(await other.getByRole('alert').textContent()).toContain('has been used');
  });
});
