/** Every state of the island, with short and very long content: checked by axe, and pictured in .cache/screenshots. */
import { AxeBuilder } from '@axe-core/playwright';
import { describe, expect, test } from 'vitest';
import { button, openPage, screenshot } from '../support/browser.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { openIsland, WAITER } from '../support/island.ts';
import { findChromium } from '../support/provision.ts';
import { until } from '../support/until.ts';
import { makeWorld } from '../support/world.ts';

const LONG = 'A very long run of words, 日本語のテキスト, עברית וערבית العربية, 👩‍💻 and more. '.repeat(12);
const asks = (name, tool_input) => fixture(`PermissionRequest.${name}`, tool_input && { tool_input });
const finishes = (last_assistant_message) => fixture('Stop.question', { last_assistant_message });
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const option = (label) => ({ label, description: LONG, preview: lines(40, (index) => `${label} line ${index}`) });

const CARDS = {
  command: asks('Bash-compound'),
  'command-mode': asks('Bash-file-op'),
  'command-long': bashRequest(
    `echo "שלום" \u202Egnp.exe\u200B\n${lines(300, (index) => `echo ${index} ${'x'.repeat(70)}`)}`,
    { cwd: `/${'long-name-'.repeat(12)}`, session_id: 'long', agent_id: 'a', agent_type: 'reviewer' },
  ),
  risky: asks('Bash', {
    command: 'npm run build && git push --force origin main',
    description: 'Publish the rebuilt branch',
  }),
  edit: asks('Edit'),
  'write-long': asks('Write', {
    file_path: `/home/dev/project/${'deep/'.repeat(20)}notes.md`,
    content: lines(5000, (index) => `Line ${index}`),
  }),
  read: asks('Read'),
  fetch: asks('WebFetch'),
  mcp: asks('mcp', { text: LONG, tags: ['a', 'b'] }),
  question: asks('AskUserQuestion-several'),
  'question-long': asks('AskUserQuestion-single', {
    questions: [{ question: LONG, header: 'Long', multiSelect: true, options: ['A', 'B', 'C', 'D'].map(option) }],
  }),
  'question-preview': asks('AskUserQuestion-single', {
    questions: [
      {
        question: 'Which layout?',
        options: [
          { label: 'Wide', preview: '[ nav | main ]' },
          { label: 'Tall', preview: '[ nav ]\n[ main ]' },
        ],
      },
    ],
  }),
  plan: asks('ExitPlanMode'),
  'plan-long': asks('ExitPlanMode', {
    plan: lines(
      400,
      (index) =>
        `## Step ${index}\n\n- [ ] ${LONG.slice(0, 150)}\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n\`\`\`js\nrun()\n\`\`\`\n`,
    ),
  }),
  reply: finishes('Rate limiting is in, behind `RATE_LIMIT=1`. **Want me to add tests for this too?**'),
  'reply-long': finishes(`${LONG}\n\n${LONG}\n\nمرحبا بالعالم، هل تريد المتابعة؟`),
};

async function inspect(page, name) {
  await screenshot(page, name);
  const { violations } = await new AxeBuilder({ page }).disableRules('page-has-heading-one').analyze();
  expect.soft(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html.slice(0, 120)}`)).toEqual([]);
  const overflowing = await page
    .locator('.panel, footer')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length);
  expect.soft(overflowing, `${name} is too wide`).toBe(0);
  return violations.length;
}

describe.skipIf(!findChromium())('the look of the island', () => {
  test('axe finds nothing on any card', async () => {
    const { world, page, card, press } = await openIsland({ claude: null });
    let faults = 0;
    for (const [name, payload] of Object.entries(CARDS)) {
      void world.post(payload, name.startsWith('reply') ? WAITER : {});
      const request = await until(() => world.client.state.requests[0]);
      await card.locator('[aria-disabled="false"]').first().waitFor();
      faults += await inspect(page, name);
      for (const opener of name === 'command' ? ['Edit', 'Give a reason, or stop'] : []) {
        await press(opener);
        faults += await inspect(page, `form-${opener.slice(0, 4)}`);
        await press('Back');
      }
      await world.answer(request, 'terminal');
      await card.waitFor({ state: 'detached' });
    }
    expect(faults).toBe(0);
  }, 180_000);

  test('nor on the first run, the pills, the sessions or the settings', async () => {
    const world = await makeWorld({ claude: null });
    const page = await openPage((await world.serve()).link);
    await page.getByLabel('What Connect adds').waitFor();
    let faults = await inspect(page, 'setup');
    await world.json('connect');
    await page.locator('.pill').waitFor();
    faults += await inspect(page, 'pill-rest');

    const from = (project, name, more = {}) =>
      world.post(fixture(name, { session_id: project, cwd: `/${project}`, ...more }));
    await from('shop', 'UserPromptSubmit.typed');
    await from('shop', 'PostToolUse.Edit');
    await from('shop', 'PostToolUse.Bash');
    await from('shop', 'PreToolUse.Bash', { permission_mode: 'auto' });
    faults += await inspect(page, 'pill-working');
    await from('api', 'Stop.question');
    void world.post({ ...finishes('Done.'), session_id: 'api', cwd: '/api' }, WAITER);
    await from('infra', 'StopFailure', { error: 'rate_limit' });
    await from('very-long-'.repeat(9), 'PreToolUse.Bash', { tool_input: { command: LONG } });
    await from('docs', 'Notification.permission_prompt');
    const rate_limits = { five_hour: { used_percentage: 42 }, seven_day: { used_percentage: 18 } };
    const line = await world.post(fixture('statusLine', { session_id: 'shop', rate_limits }), {
      'x-cay-mode': 'status',
    });
    expect(line.body).toBe('Opus 5.6 · context 0% · 5 h 42% · 7 d 18%');
    await page.locator('.count').first().waitFor();
    faults += await inspect(page, 'pill-several');

    await page.locator('.pill').click();
    faults += await inspect(page, 'sessions');
    await page.locator('.session').first().click();
    faults += await inspect(page, 'sessions-open');
    await button(page, 'Settings').click();
    await page.getByText('Sounds').waitFor();
    faults += await inspect(page, 'settings');
    void world.post(bashRequest('git push --force'));
    await world.answer((await world.requests())[0], 'deny');
    for (const [tab, shows] of [
      ['Guard', 'None.'],
      ['History', 'denied · cli'],
      ['Connection', 'Hooks are'],
      ['Doctor', 'Each link'],
    ]) {
      await button(page, tab).click();
      await page.getByText(shows).waitFor();
      faults += await inspect(page, `settings-${tab}`);
    }
    expect(faults).toBe(0);
  });
});
