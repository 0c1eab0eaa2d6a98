import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTui } from '../support/claude.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findProgram } from '../support/provision.ts';
import { until } from '../support/until.ts';
import { connectedWorld } from '../support/world.ts';

const scripts = {
  touch: [bash('touch made'), 'Turn over.'],
  long: [bash('touch begun; until [ -e finish ]; do sleep 0.1; done'), 'Long one over.'],
  parent: [tool('Agent', { description: 'Check', prompt: '[[touch]]', subagent_type: 'general-purpose' }), 'Sent off.'],
};

async function asking(wiring, script) {
  const world = await connectedWorld({ wiring, scripts });
  await world.client.call({ type: 'presence', canAnswer: true });
  const tui = await startTui(world);
  await tui.submit(`[[${script}]]`);
  const [request] = await world.requests();
  return { world, tui, request };
}

async function expectSettledThere(world, request) {
  await world.requests(0);
  await expect(world.answer(request, 'allow')).rejects.toThrow('already settled in the terminal');
}

describe.skipIf(!findProgram('tmux')).each(['direct', 'relayed'])('settling in the terminal, %s', (wiring) => {
  test('Yes clears the card while the command still runs', async () => {
    const { world, tui, request } = await asking(wiring, 'long');
    await tui.dialog();
    await tui.keys('Enter');
    await expectSettledThere(world, request);
    expect((await world.session(({ state }) => state === 'working')).step).toMatch(/^Running touch begun/);
    writeFileSync(join(world.project, 'finish'), '');
    await tui.waitFor(/Long one over\./);
  });

  test('Esc, No, No with feedback and closing the terminal each clear the card', async () => {
    const { world, tui } = await asking(wiring, 'touch');
    const settleBy = async (act) => {
      const [request] = await world.requests();
      await tui.dialog();
      await act();
      await expectSettledThere(world, request);
    };
    const askAgain = async () => {
      await world.session(({ state }) => state === 'idle' || state === 'done');
      await tui.submit('[[touch]]');
    };
    const numberOfNo = async () => /(\d)\. No/.exec(await tui.screen())[1];

    await settleBy(() => tui.keys('Escape'));
    await askAgain();
    await settleBy(async () => tui.keys(await numberOfNo()));
    await askAgain();
    await settleBy(async () => {
      await tui.keys('-N', String((await numberOfNo()) - 1), 'Down');
      await tui.waitFor(/❯ \d\. No/);
      await tui.keys('Tab');
      await tui.waitFor(/No, .*tell Claude/);
      await tui.submit('another name');
    });
    await expect.poll(world.api.lastSent).toContain('another name');
    await askAgain();
    await settleBy(() => tui.close());
    await expect.poll(() => world.client.state.sessions).toEqual([]);
    expect(world.has('made')).toBe(false);
  });

  test("stopping the background agents clears a subagent's card", async () => {
    const { world, tui, request } = await asking(wiring, 'parent');
    await tui.waitFor(/Sent off\./);
    await tui.keys('C-x', 'C-k');
    await tui.waitFor(/again/i);
    await tui.keys('C-x', 'C-k');
    await expectSettledThere(world, request);
    await expect.poll(() => world.client.state.sessions[0].state).toMatch(/idle|done/);
  });

  test('a tool that runs after a Deny brings a warning', async () => {
    const { world, tui, request } = await asking(wiring, 'long');
    await tui.dialog();
    // With no status file to go by, the card outlives the Yes.
    const statuses = join(world.home, '.claude/sessions');
    rmSync(statuses, { recursive: true });
    writeFileSync(statuses, '');
    await tui.keys('Enter');
    await until(() => world.has('begun'));
    await world.answer(request, 'deny');
    writeFileSync(join(world.project, 'finish'), '');
    expect((await world.session(({ warning }) => warning)).warning).toContain('terminal had already allowed');
  });

  test('a killed session goes, with its card', async () => {
    const { world, tui } = await asking(wiring, 'touch');
    process.kill(tui.pid, 'SIGKILL');
    await expect.poll(() => world.client.state).toMatchObject({ sessions: [], requests: [] });
  });
});
