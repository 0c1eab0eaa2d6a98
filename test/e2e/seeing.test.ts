import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTui } from '../support/claude.ts';
import { islandWithSession, openIsland } from '../support/island.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findChromium, findProgram } from '../support/provision.ts';
import { ASKING, connectedWorld } from '../support/world.ts';

describe.skipIf(!findChromium() || !findProgram('tmux'))('seeing a real session', () => {
  test.each(['direct', 'relayed'])(
    'the list shows its prompt, steps, diff, output, tasks and meters: %s',
    async (wiring) => {
      const settings = { permissions: { defaultMode: 'acceptEdits', allow: ['Bash'] } };
      const { world, page } = await openIsland({ wiring, settings, env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } });
      const file_path = join(world.project, 'nav.css');
      writeFileSync(file_path, 'nav {\n  color: red;\n}\n');
      world.api.scripts.go = [
        ...['Recolour', 'Check'].map((subject) => tool('TaskCreate', { subject, description: subject })),
        tool('Read', { file_path }),
        tool('Edit', { file_path, old_string: 'red', new_string: 'blue' }),
        tool('TaskUpdate', { taskId: '1', status: 'completed' }),
        bash('seq 101 140'),
        'Finished.',
      ];
      const tui = await startTui(world);
      await tui.submit('Make the nav blue [[go]]');
      await tui.waitFor(/Opus .* · context \d+%/);
      expect(await world.session(({ state, context }) => state === 'done' && context > 0)).toMatchObject({
        isUnseen: true,
      });

      await page.locator('.pill').click();
      await page.locator('.session').click();
      const list = page.getByLabel('Sessions');
      for (const words of [
        'Make the nav blue',
        'Editing nav.css',
        '2+  color: blue;',
        '139\n140',
        '1 of 2 tasks',
        'Opus',
      ]) {
        await expect.poll(() => list.textContent()).toContain(words);
      }
      await page.getByLabel('Fold').click();
      await world.session(({ isUnseen }) => !isUnseen);
    },
  );

  test('a failed turn says why', async () => {
    const { world } = await islandWithSession([{ status: 429, type: 'rate_limit_error' }], {
      env: { CLAUDE_CODE_MAX_RETRIES: '0' },
    });
    expect(await world.session(({ state }) => state === 'failed')).toMatchObject({
      step: 'Stopped: rate limit',
      isUnseen: true,
    });
  });

  test("the user's own status line is left alone, or passed through unchanged even once Cay is deleted", async () => {
    const command = `printf "it's mine: %s" "$(grep -c session_id)-$(cat marker)" # a comment`;
    const settings = JSON.stringify({ ...ASKING, statusLine: { type: 'command', command, padding: 1 } }).replace(
      'mine',
      '\\u006dine',
    );
    const world = await connectedWorld({ settings });
    expect(JSON.parse(world.settingsText()).statusLine.command).toBe(command);

    await world.client.call({ type: 'prefer', changes: { passStatusLine: true } });
    writeFileSync(join(world.project, 'marker'), 'first');
    const tui = await startTui(world);
    await tui.submit('Hello');
    await tui.waitFor(/it's mine: 1-first/);
    await world.session(({ model }) => model?.includes('Opus'));

    await world.json('disconnect');
    expect(world.settingsText()).toBe(settings);
    await world.json('connect');
    await world.hub.stop();
    rmSync(world.folder, { recursive: true });
    writeFileSync(join(world.project, 'marker'), 'second');
    expect(world.settingsText()).toContain('relay');
    await (await startTui(world)).waitFor(/it's mine: 1-second/);
  });
});
