import { describe, expect, test } from 'vitest';
import { canType, typeReply } from '../../src/hub/terminals/typing.ts';
import { startTui } from '../support/claude.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findProgram } from '../support/provision.ts';
import {
  backgroundTasks,
  reach,
  startedSession,
  startShellInTmux,
  terminalWorld,
} from '../support/terminal-sessions.ts';
import { until } from '../support/until.ts';

const TALL = Array.from({ length: 70 }, (_, line) => `line ${line}`).join('\n');

/** Leaves the refusal to the terminal layer's own checks. */
const trusting = () => Promise.resolve(true);

async function startSession(scripts = {}, env = {}) {
  const world = await terminalWorld(scripts);
  const tui = await startTui(world, { env });
  const session = await reach(world, tui.pid);
  await session.ready();
  return { world, tui, ...session };
}

async function expectNoText(terminal, isSafe) {
  const sent = [];
  const keyboard = { ...terminal.keyboard, paste: (pieces) => sent.push(pieces), pressEnter: () => sent.push('Enter') };
  expect(await canType(terminal, isSafe)).toBe(false);
  expect(await typeReply({ ...terminal, keyboard }, 'touch typed', isSafe)).toBe('not-typed');
  expect(sent).toEqual([]);
}

describe.skipIf(!findProgram('tmux'))('typing into the real CLI in tmux', () => {
  test('a reply reaches the model as a plain user message, whatever it holds', async () => {
    const { world, tui, expectDelivery } = await startSession();
    const other = (await tui.tmux('split-window', '-dhP', '-F', '#{pane_id}', '-t', tui.name, 'cat')).trim();
    await tui.tmux('set-option', '-w', '-t', tui.name, 'synchronize-panes', 'on');

    await expectDelivery('Yes, go ahead');
    await expectDelivery('one\n\n  two\n!touch ran\n/clear\nsix');
    await expectDelivery('!touch ran', 'Reply: !touch ran');
    await expectDelivery(' /clear', 'Reply: /clear');
    await expectDelivery('exit', 'Reply: exit');
    await expectDelivery('a\x1B[201~\x03b\r!touch ran', 'a[201~b\n!touch ran');
    await expectDelivery('it is in C:\\');
    await expectDelivery('fine :smi');
    await expectDelivery('日本語 é 👍🏽 👨‍👩‍👧 ❤️ שלום');
    await expectDelivery(TALL);
    await expectDelivery(Array.from({ length: 900 }, (_, word) => `w${word}`).join(' '));

    expect(world.api.requests).toHaveLength(11);
    expect(world.api.lastSent()).toContain('Yes, go ahead');
    expect(world.api.lastSent()).not.toMatch(/pasted_content|NOT USER INPUT/);
    expect(world.has('ran')).toBe(false);
    expect((await tui.tmux('capture-pane', '-p', '-t', other)).trim()).toBe('');
    expect(await tui.tmux('list-buffers')).toBe('');
  });

  test('a reply taller than the pane arrives outside full-screen mode too', async () => {
    const { tui, expectDelivery } = await startSession({}, { CLAUDE_CODE_NO_FLICKER: '0', NO_COLOR: '1' });
    expect(await tui.tmux('display-message', '-p', '#{alternate_on}')).toBe('0\n');
    await expectDelivery(TALL);
  });

  test('a half-typed prompt, shell mode, copy mode, a low pane and a dialog get no text', async () => {
    const { world, tui, terminal, ready, expectDelivery } = await startSession({ ask: [bash('touch approved')] });
    for (const [key, shown] of [
      ['h', /^❯\sh/m],
      ['!', /shell mode/],
    ]) {
      await tui.keys('-l', key);
      await tui.waitFor(shown);
      await expectNoText(terminal, trusting);
      await tui.keys('BSpace');
      await ready();
    }

    await tui.tmux('copy-mode', '-t', tui.name);
    await expectNoText(terminal, trusting);
    await tui.keys('-X', 'cancel');

    await tui.tmux('resize-window', '-t', tui.name, '-y', '10');
    await expectNoText(terminal, trusting);
    await tui.tmux('resize-window', '-t', tui.name, '-y', '60');

    await expectDelivery('[[ask]]');
    await tui.dialog();
    await expectNoText(terminal, trusting);
    expect(world.has('approved')).toBe(false);
  });

  test('a session with a subagent running gets no text, though its prompt is empty', async () => {
    const agent = tool('Agent', { description: 'Look around', prompt: '[[slow]]', subagent_type: 'general-purpose' });
    const { world, terminal, isSafe } = await startSession({ spawn: [agent], slow: [() => new Promise(() => {})] });
    expect(await typeReply(terminal, '[[spawn]]', isSafe)).toBe('sent');
    await until(() => backgroundTasks(world).length > 0, 'the turn to end before its subagent');
    await until(() => canType(terminal, trusting), 'an empty prompt');
    await expectNoText(terminal, isSafe);
  });

  test('a pane that has gone back to its shell gets no text', async () => {
    const world = await terminalWorld();
    const tmux = await startShellInTmux(world);
    await tmux('send-keys', 'claude', 'Enter');
    const pid = await startedSession(world);
    const { terminal, ready } = await reach(world, pid);
    await ready();

    process.kill(pid, 'SIGSTOP');
    await expect.poll(() => tmux('display-message', '-p', '#{pane_current_command}')).toBe('bash\n');
    expect(await terminal.keyboard.reachesSession()).toBe(false);
    await expectNoText(terminal, trusting);

    process.kill(pid, 'SIGKILL');
    await expectNoText(terminal, trusting);
  });

  test('Enter is withheld when a dialog opens after the paste', async () => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    const { world, tui, terminal, expectDelivery } = await startSession({
      late: [() => released.then(() => bash('touch approved'))],
    });
    await expectDelivery('[[late]]');
    await until(() => canType(terminal, trusting), 'an empty prompt');
    let checks = 0;
    async function openDialogBeforeEnter() {
      if (++checks === 2) {
        release();
        await tui.dialog();
      }
      return true;
    }
    expect(await typeReply(terminal, 'my reply', openDialogBeforeEnter)).toBe('left-in-box');

    await tui.keys('-l', 'stays');
    await tui.waitFor(/^❯\u00A0my reply stays/m);
    expect(world.has('approved')).toBe(false);
  });
});
