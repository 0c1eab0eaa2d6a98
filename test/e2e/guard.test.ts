import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button } from '../support/browser.ts';
import { runPrint, startTui } from '../support/claude.ts';
import { islandWithSession, openIsland } from '../support/island.ts';
import { bash } from '../support/mock-api.ts';
import { run } from '../support/processes.ts';
import { findChromium, findProgram } from '../support/provision.ts';
import { sleep } from '../support/until.ts';
import { connectedWorld } from '../support/world.ts';

const ALLOWING = { skipDangerousModePermissionPrompt: true, permissions: { defaultMode: 'default', allow: ['Bash'] } };
const RISKY = [bash('ls'), bash('rm -rf src'), 'Finished.'];

async function guardedWorld(level, steps, options = {}) {
  const world = await connectedWorld({
    settings: ALLOWING,
    scripts: { go: steps },
    env: { IS_SANDBOX: '1' },
    ...options,
  });
  mkdirSync(join(world.project, 'src'));
  await world.json('guard', level);
  return world;
}

async function expectOnlyTheFlaggedCallAsks(world) {
  const [request] = await world.requests();
  expect(request).toMatchObject({ summary: 'rm -rf src', risks: [{ kind: 'delete' }] });
  expect(await world.cay(['allow', request.id])).toMatchObject({ code: 1, stderr: expect.stringContaining('--risky') });
  expect(world.has('src')).toBe(true);
  await world.json('allow', request.id, '--risky');
  await expect.poll(() => world.has('src')).toBe(false);
}

describe.skipIf(!findChromium() || !findProgram('tmux'))('the guard', () => {
  test.each([
    ...['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'].map((mode) => [mode, 'direct']),
    ['auto', 'relayed'],
  ])('Risky asks about a flagged call over an allow rule, in %s mode, %s', async (mode, wiring) => {
    const world = await guardedWorld('risky', RISKY, { wiring });
    await startTui(world, { args: ['--permission-mode', mode, '[[go]]'] });
    await expectOnlyTheFlaggedCallAsks(world);
  });

  test('it holds under claude --bg', async () => {
    const world = await guardedWorld('risky', RISKY);
    const cli = (...args) => run('claude', args, { cwd: world.project, env: world.env });
    await cli('--bg', '[[go]]');
    await expectOnlyTheFlaggedCallAsks(world).finally(() => cli('daemon', 'stop', '--any'));
  });

  test("Everything asks about what is not read-only, a project's level wins, and a script is left alone", async () => {
    const world = await guardedWorld('follow', [bash('ls'), bash('touch made'), 'Finished.']);
    await world.json('guard', 'everything', '--project', world.project);
    expect((await runPrint(world, '[[go]]')).result.permission_denials).toEqual([]);
    expect(world.has('made')).toBe(true);

    const tui = await startTui(world, { args: ['[[go]]'] });
    expect(await world.requests()).toMatchObject([{ summary: 'touch made', risks: [] }]);
    await tui.dialog();
    await tui.keys('Enter');
    await tui.waitFor(/Finished\./);
    expect(await world.json('guard', 'inherit', '--project', world.project)).toEqual({ all: 'follow', projects: {} });
  });

  test('in the island a flagged call has no Always, and takes a hold; so does an edit that makes one', async () => {
    const { world, page, card, press } = await openIsland({
      scripts: { go: [bash('ls && rm -rf src'), bash('perl -e 1'), 'Finished.'] },
    });
    for (const name of ['src', 'lib']) mkdirSync(join(world.project, name));
    const tui = await startTui(world, { args: ['[[go]]'] });
    const hold = button(page, 'Hold to allow');
    await hold.click();
    expect(await card.locator('.flagged').textContent()).toContain('src');
    expect(await button(page, /^(Always|Allow)/).count()).toBe(0);
    await sleep(1000);
    expect(world.has('src')).toBe(true);
    await hold.click({ delay: 1200 });
    await expect.poll(() => world.has('src')).toBe(false);

    await card.getByText('Bash(perl -e 1)').waitFor();
    const [request] = await world.requests();
    await expect(world.answer(request, { type: 'edit', command: 'rm -rf lib' })).rejects.toThrow('flagged');
    await press('Edit');
    await page.getByLabel('Run this instead').fill('rm -rf lib');
    await hold.click({ delay: 1200 });
    await tui.waitFor(/Finished\./);
    expect(world.has('lib')).toBe(false);
  });

  test.each(['direct', 'relayed'])(
    'Stop keeps the next calls from running and ends the turn, until the next prompt: %s',
    async (wiring) => {
      const steps = [bash('until [ -e go ]; do sleep 0.1; done'), [bash('touch one'), bash('touch two')], 'Went on.'];
      const { world, page, press, tui } = await islandWithSession(steps, {
        wiring,
        settings: ALLOWING,
        scripts: { again: [bash('touch later'), 'Finished.'] },
      });
      const { label } = await world.session(({ step }) => step.includes('until'));
      if (wiring === 'relayed') await world.cay(['stop', label]);
      else
        await page
          .locator('.pill')
          .click()
          .then(() => page.locator('.session').click())
          .then(() => press('Stop'));
      await world.session(({ isStopping }) => isStopping);
      writeFileSync(join(world.project, 'go'), '');
      await world.session(({ state }) => state === 'idle');
      await tui.waitFor(/Stopped from Cay/);
      await tui.submit('[[again]]');
      await tui.waitFor(/Finished\./);
      expect(['one', 'two', 'later'].map(world.has)).toEqual([false, false, true]);
      expect(await tui.screen()).not.toContain('Went on.');
    },
  );

  test('the history has the answer and its rule, and Revoke takes just that rule out again', async () => {
    const command = 'perl -e "print(1)"';
    const { world, page, press } = await openIsland({ scripts: { go: [bash(command), 'Finished.'] } });
    const path = join(world.project, '.claude/settings.local.json');
    mkdirSync(join(world.project, '.claude'));
    writeFileSync(path, '{"permissions":{"allow":["Bash(make)"]}}');
    const tui = await startTui(world, { args: ['[[go]]'] });
    await press('Always');
    await tui.waitFor(/Finished\./);
    await expect.poll(() => world.json('rules')).toMatchObject([{ rule: `Bash(${command})`, settingsPath: path }]);
    expect(await world.json('history', 'PERL')).toMatchObject([
      {
        project: 'shop',
        what: command,
        outcome: 'allowed',
        by: 'browser',
        rule: `adds Bash(${command}), for this project`,
      },
    ]);

    const saved = readFileSync(path, 'utf8');
    await page.locator('.pill').click();
    for (const name of ['Settings', 'History']) await press(name);
    await page.getByLabel('Search').fill('allowed perl');
    await page.getByText('allowed · browser').waitFor();
    for (const name of ['Guard', 'Revoke']) await press(name);
    await expect.poll(() => readFileSync(path, 'utf8')).toBe(saved.replace(/,\s*"Bash\(perl.*"/, ''));
    await sleep(2500); // a running session takes a moment to read the file again
    await tui.submit('[[go]]');
    expect(await world.requests()).toHaveLength(1);
  });
});
