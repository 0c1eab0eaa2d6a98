import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { typeReply } from '../../src/hub/terminals/typing.ts';
import { startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { run, start } from '../support/processes.ts';
import { findProgram } from '../support/provision.ts';
import { reach, startedSession, terminalWorld } from '../support/terminal-sessions.ts';

const has = (...names) =>
  ['Xvfb', 'openbox', 'xcompmgr', 'xdotool', 'xterm', ...names].every((name) => findProgram(name));

describe('the real CLI on an X11 desktop', () => {
  test.skipIf(!has('tmux'))('the jump lands on its tmux session, window and pane, in the right xterm', async () => {
    const world = await terminalWorld();
    const [desktop, tui] = await Promise.all([startDesktop(world), startTui(world)]);
    const pane = (await tui.tmux('display-message', '-p', '-t', tui.name, '#{pane_id}')).trim();
    const shown = async () => (await tui.tmux('list-clients', '-F', '#{pane_id}')).trim();
    const { terminal } = await reach(world, tui.pid, desktop.env);
    expect(terminal.name).toBe('tmux');
    await expect(terminal.jump()).rejects.toThrow(`No terminal shows the tmux session "${tui.name}"`);

    await tui.tmux('split-window', '-t', tui.name, 'cat');
    await tui.tmux('new-window', '-t', `${tui.name}:`, 'cat');
    await tui.tmux('new-session', '-d', '-s', 'elsewhere', 'cat');
    const window = await desktop.terminal(tui.attach.with(-1, 'elsewhere'));
    await expect.poll(shown).toMatch(/^%/);
    const otherWindow = await desktop.terminal(['cat']);
    expect(await terminal.isInFront()).toBe(false);

    await terminal.jump();
    expect(await shown()).toBe(pane);
    await expect.poll(desktop.focused).toBe(window);
    await expect.poll(() => terminal.isInFront()).toBe(true);

    await tui.tmux('select-pane', '-t', `${tui.name}:.+`);
    expect(await terminal.isInFront()).toBe(false);
    await tui.tmux('select-pane', '-t', pane);
    await desktop.xdotool('windowactivate', '--sync', otherWindow);
    expect(await terminal.isInFront()).toBe(false);
  });

  test.skipIf(!has())('the jump brings back its minimised xterm, where nothing is ever typed', async () => {
    const world = await terminalWorld();
    const desktop = await startDesktop(world);
    await desktop.terminal(['cat']);
    const window = await desktop.terminal(['env', '-C', world.project, 'claude']);
    const pid = await startedSession(world);
    await desktop.xdotool('windowminimize', '--sync', window);
    await desktop.terminal(['cat']);

    const { terminal, isSafe } = await reach(world, pid, desktop.env);
    expect(terminal.name).toBe('xterm');
    expect(await terminal.isInFront()).toBe(false);
    await terminal.jump();
    await expect.poll(desktop.focused).toBe(window);
    await expect.poll(() => terminal.isInFront()).toBe(true);
    expect(await typeReply(terminal, 'Yes', isSafe)).toBe('not-typed');

    const withoutDisplay = await reach(world, pid, world.env);
    expect(withoutDisplay.terminal).toBeUndefined();
  });

  test.skipIf(!has('kitty'))('in kitty the jump lands on its tab and pane, and a reply is typed', async () => {
    const world = await terminalWorld();
    const desktop = await startDesktop(world);
    const socket = `unix:${join(world.root, 'kitty')}`;
    const options = { env: desktop.env, cwd: world.project };
    const settings = ['--config', 'NONE', '-o', 'allow_remote_control=socket-only', '--listen-on', socket];
    start('kitty', [...settings, '--start-as', 'maximized', 'claude'], options);
    const kitty = async (...words) => (await run('kitty', ['@', '--to', socket, ...words], options)).stdout;
    const pid = await startedSession(world);
    const { terminal, isSafe, expectDelivery } = await reach(world, pid, desktop.env);
    expect(terminal.name).toBe('kitty');

    await kitty('launch', 'cat');
    expect(await terminal.isInFront()).toBe(false);
    await kitty('launch', '--type', 'tab', 'cat');
    await desktop.terminal(['cat']);
    await expectDelivery('one \\e \\x41\n\ntwo 日本語\nthree\nfour');

    await terminal.jump();
    await expect.poll(() => terminal.isInFront()).toBe(true);
    await desktop.xdotool('type', 'half a thought');
    await expect.poll(() => kitty('get-text', '--match', `pid:${pid}`)).toMatch(/❯\shalf a thought/);
    await expect.poll(isSafe).toBe(true);
    expect(await typeReply(terminal, 'Yes', isSafe)).toBe('not-typed');

    await desktop.terminal(['cat']);
    await expect.poll(() => terminal.isInFront()).toBe(false);
  });
});
