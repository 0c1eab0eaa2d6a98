import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button } from '../support/browser.ts';
import { fixture } from '../support/fixtures.ts';
import { islandWithSession } from '../support/island.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findChromium, findProgram } from '../support/provision.ts';
import { until } from '../support/until.ts';
import { ASKING } from '../support/world.ts';

const canRun = findChromium() && findProgram('tmux');
const QUESTIONS = tool('AskUserQuestion', fixture('PermissionRequest.AskUserQuestion-several').tool_input);
const planPath = (body) => /[^\s"`]*\/plans\/[\w-]+\.md/.exec(JSON.stringify(body.messages))[0];
const PLAN = [
  (body) => tool('Write', { file_path: planPath(body), content: '# Blue nav\n\n1. Make it **blue**\n' }),
  tool('ExitPlanMode', {}),
];
const rulesIn = (path) => (existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')).permissions?.allow ?? []) : []);

describe.skipIf(!canRun).each(['direct', 'relayed'])('answers from the island, %s', (wiring) => {
  test('an edited command runs, and the model is told what really ran', async () => {
    const { world, page, press, tui } = await islandWithSession([bash('touch asked'), 'Finished.'], { wiring });
    await press('Edit');
    await page.getByLabel('Run this instead').fill('touch edited');
    await press('Allow as edited');
    await tui.waitFor(/Finished\./);
    expect([world.has('asked'), world.has('edited')]).toEqual([false, true]);
    expect(world.api.lastSent()).toContain('What really ran was:\\ntouch edited');
  });

  test('a reason reaches the model, and Deny and stop ends the turn', async () => {
    const { world, page, press, tui } = await islandWithSession([bash('touch one'), bash('touch two'), 'Went on.'], {
      wiring,
    });
    await press('Give a reason, or stop');
    await page.getByLabel('Tell Claude why').fill('Use "pnpm" — 日本語');
    await press('Deny with this reason');
    await page.getByText('touch two').waitFor();
    expect(world.api.lastSent()).toContain('Use \\"pnpm\\" — 日本語');

    await tui.dialog();
    await press('Give a reason, or stop');
    await press('Deny and stop');
    await world.session(({ step }) => step === 'Interrupted');
    expect(world.api.requests).toHaveLength(2);
    expect([world.has('one'), world.has('two')]).toEqual([false, false]);
  });

  test('a plan gets feedback, and then approval in the chosen mode', async () => {
    const steps = [...PLAN, tool('ExitPlanMode', {}), bash('touch built'), 'Finished.'];
    const { world, page, card, press, tui } = await islandWithSession(steps, {
      wiring,
      args: ['--permission-mode', 'plan'],
    });
    await card.getByRole('heading', { name: 'Blue nav' }).waitFor();
    await page.getByLabel('Tell Claude what to change').fill('Green, please');
    await press('Send');
    await expect.poll(world.api.lastSent).toContain('The user wants changes to the plan: Green, please');
    await button(page, 'Keep planning').waitFor();
    await press('Accept edits');
    await tui.waitFor(/Finished\./);
    expect(world.has('built')).toBe(true);
    expect(await world.session()).toMatchObject({ mode: 'acceptEdits' });
  });
});

describe.skipIf(!canRun)('answers from the island', () => {
  test.each([
    ['this session', [], []],
    ['this project', ['Bash(perl -e 1)'], []],
    ['everywhere', [], ['Bash(perl -e 1)']],
  ])('Always for %s adds the rule that it shows, and the next call does not ask', async (scope, local, user) => {
    const { world, card, press, tui } = await islandWithSession([bash('perl -e 1'), bash('perl -e 1'), 'Finished.']);
    await card.getByText('Bash(perl -e 1)').waitFor();
    const chip = card.getByTitle('Change where it is kept');
    while (!(await chip.textContent()).includes(scope)) await chip.click();
    await press('Always');
    await tui.waitFor(/Finished\./);
    expect(rulesIn(join(world.project, '.claude/settings.local.json'))).toEqual(local);
    expect(rulesIn(world.settingsPath)).toEqual(user);
  });

  test('a mode switch is offered as "Allow all edits", and is one', async () => {
    const { world, page, press, tui } = await islandWithSession([bash('touch one'), bash('touch two'), 'Finished.']);
    await page.getByText('accept-edits mode').waitFor();
    expect(await button(page, 'Always').count()).toBe(0);
    await press('Allow all edits');
    await tui.waitFor(/Finished\./);
    expect(world.has('two')).toBe(true);
  });

  test('under an ask rule there is no Edit or Always, and an edit that meets such a rule says so', async () => {
    const settings = { permissions: { ...ASKING.permissions, ask: ['Bash(mkdir *)'] } };
    const { world, page, card, press } = await islandWithSession([bash('mkdir one'), bash('touch two')], { settings });
    await card.getByText('one').waitFor();
    expect(await button(page, /^(Edit|Always|Allow all edits)$/).count()).toBe(0);
    await press('Allow');
    await press('Edit');
    await page.getByLabel('Run this instead').fill('mkdir two');
    await press('Allow as edited');
    await page.getByText('The terminal is still waiting for you').waitFor();
    expect(world.has('two')).toBe(false);
  });

  test('a stop that comes after the terminal said Yes is sent as a plain deny, and the tool lives', async () => {
    const read = (name) => tool('Read', { file_path: `/etc/${name}` });
    const { world, tui } = await islandWithSession([bash('sleep 3; touch survived'), read('hosts')]);
    const [{ id, sessionId }] = await world.requests();
    await tui.dialog();
    // A second request keeps the status file from settling the first.
    void world.post(
      fixture('PermissionRequest.Read', { session_id: sessionId, transcript_path: undefined, cwd: world.project }),
    );
    await world.requests(2);
    await tui.keys('Enter');
    await until(() => readFileSync(join(world.home, `.claude/sessions/${tui.pid}.json`), 'utf8').includes('"busy"'));
    expect((await world.cay(['deny', id, '--stop'])).stderr).toContain('not stopped');
    await expect.poll(() => world.has('survived')).toBe(true);
  });

  test.each(['default', 'acceptEdits', 'plan', 'auto', 'bypassPermissions'])(
    'questions are answered in %s mode',
    async (mode) => {
      const settings = { skipDangerousModePermissionPrompt: true };
      const options = { settings, args: ['--permission-mode', mode], env: { IS_SANDBOX: '1' } };
      const { world, page, press, tui } = await islandWithSession([QUESTIONS, 'Finished.'], options);
      await page.getByRole('radio', { name: /React/ }).click();
      await press('Next');
      await press('Back');
      await page.getByRole('radio', { name: /Vue/ }).click();
      await press('Next');
      await page.getByRole('checkbox', { name: /Types, strict/ }).click();
      await page.getByRole('checkbox', { name: /Lint/ }).click();
      await press('Next');
      await page.getByText('Where should it deploy?').waitFor();
      await page.getByLabel('Something else').fill('My own laptop');
      await press('Send');
      await tui.waitFor(/Finished\./);
      const sent = world.api.lastSent().replaceAll('\\', '');
      for (const words of ['framework?"="Vue"', 'run?"="Lint, "Types, strict""', 'deploy?"="My own laptop"'])
        expect(sent).toContain(words);
    },
  );

  test("in don't-ask mode Claude Code refuses the question itself, so there is no card", async () => {
    const { world, tui } = await islandWithSession([QUESTIONS, 'Finished.'], {
      args: ['--permission-mode', 'dontAsk'],
    });
    await tui.waitFor(/Finished\./);
    expect(world.log()).not.toContain('AskUserQuestion');
  });

  test('questions and plans are answered from the command line too', async () => {
    const { world, tui } = await islandWithSession([QUESTIONS, ...PLAN, bash('touch built')], {
      args: ['--permission-mode', 'plan'],
    });
    const [question] = await world.requests(1, ['question']);
    expect((await world.cay(['allow', question.id])).stderr).toContain('cay answer');
    expect((await world.cay(['answer', question.id, 'vue'])).stderr).toContain('there are 3');
    await world.json('answer', question.id, 'vue', 'Types, strict, Lint', 'Staging');
    const [plan] = await world.requests(1, ['plan']);
    expect(world.api.lastSent().replaceAll('\\', '')).toContain('run?"=""Types, strict", Lint"');
    await world.json('allow', plan.id);
    await tui.dialog(); // the careful mode is the default, so the next command asks
    expect(await world.session()).toMatchObject({ mode: 'default' });
  });
});
