import { describe, expect, test } from 'vitest';
import { findOn } from '../support/terminal-machine.ts';

describe('Windows', () => {
  const terminalProcess = { pid: 60, parent: 2, command: 'WindowsTerminal.exe' };
  const WT_SESSION = '0b7c2f0e-51d5-4c0a-9d57-0123456789ab';

  test.each([
    ['Windows Terminal', { ancestors: ['WindowsTerminal.exe', 'explorer.exe'] }, '700'],
    ['Windows Terminal', { others: [terminalProcess], variables: { WT_SESSION } }, '60'],
    ['VS Code', { ancestors: ['Code.exe', 'Code.exe', 'WindowsTerminal.exe'] }, '699'],
    ['JetBrains', { ancestors: ['idea64.exe'] }, '700'],
  ])('%s is activated by its process id', async (name, computer, pid) => {
    const { terminal, calls } = await findOn('win32', computer);
    await terminal.jump();
    const activate = expect.stringContaining('::AppActivate([int]$env:CAY_WINDOW_PID)');
    expect(terminal.name).toBe(name);
    expect(calls).toMatchObject([
      {
        words: ['powershell', '-NoProfile', '-NonInteractive', '-Command', activate],
        variables: { CAY_WINDOW_PID: pid },
      },
    ]);
  });

  test('a loop of parents and an unexpanded variable lead nowhere', async () => {
    const others = [terminalProcess, { pid: 700, parent: 800, command: 'cmd.exe' }];
    expect((await findOn('win32', { others, variables: { WT_SESSION: '$WT_SESSION' } })).terminal).toBeUndefined();
  });
});

describe('X11', () => {
  const answer = (line) =>
    ({
      'xdotool search --pid 700': '10\n11\n12\n',
      'xdotool get_desktop_for_window 11': '0',
      'xdotool get_desktop_for_window 12': '1',
      'xdotool getwindowname 12': 'cart.ts - shop',
      'xdotool getactivewindow getwindowpid': '700',
    })[line];

  test.each([
    [{ cwd: '/home/a/shop' }, '12'],
    [{ variables: { WINDOWID: '12' } }, '12'],
    [{ variables: { WINDOWID: '99' } }, '11'],
  ])("picks among an editor's own windows by %j", async (clues, window) => {
    const { terminal, commands } = await findOn('linux', { ancestors: ['code'], answer, ...clues });
    await terminal.jump();
    expect(commands().at(-1)).toEqual(['xdotool', 'windowactivate', window]);
    expect(await terminal.isInFront()).toBe(false);
  });

  test('an active terminal with a second tab is not known to show the session', async () => {
    const isInFront = async (others) =>
      (await findOn('linux', { ancestors: ['konsole'], others, answer })).terminal.isInFront();
    expect(await isInFront([])).toBe(true);
    expect(await isInFront([{ pid: 801, parent: 700, command: 'zsh', tty: 'pts/5' }])).toBe(false);
  });
});

describe('untrusted variables', () => {
  test.each([
    { TMUX: '/tmp/tmux,1,0', TMUX_PANE: '%1;' },
    { TMUX: '-c x,1,0', TMUX_PANE: '%1' },
    { KITTY_LISTEN_ON: 'tcp:example.invalid:1' },
    { WEZTERM_PANE: '--help', WEZTERM_UNIX_SOCKET: '/tmp/socket' },
    { WEZTERM_PANE: '1', WEZTERM_UNIX_SOCKET: '//example.invalid/socket' },
    { ZELLIJ_SESSION_NAME: '--layout', ZELLIJ_PANE_ID: '1' },
  ])('%j reaches no program', async (variables) => {
    const { terminal, lookups } = await findOn('darwin', { ancestors: ['zellij'], variables });
    expect([terminal, lookups]).toEqual([undefined, []]);
  });

  test("a tmux pane on another tty is not the session's", async () => {
    const variables = { TMUX: '/tmp/a,b/default,1,0', TMUX_PANE: '%1' };
    const { terminal, lookups } = await findOn('darwin', { variables, answer: () => '/dev/ttys009' });
    expect(lookups[0].words.slice(0, 4)).toEqual(['tmux', '-u', '-S', '/tmp/a,b/default']);
    expect(terminal).toBeUndefined();
  });

  test('from a terminal nested in a pane, that pane is shown but not typed into', async () => {
    const { terminal } = await findOn('linux', {
      others: [
        { pid: 700, parent: 600, command: 'nvim', tty: 'pts/1' },
        { pid: 600, parent: 1, command: 'tmux: server' },
      ],
      variables: { TMUX: '/tmp/default,1,0', TMUX_PANE: '%1' },
      answer: (line) => (line.startsWith('tmux') ? '/dev/pts/1' : ''),
    });
    expect([terminal.name, terminal.keyboard]).toEqual(['tmux', undefined]);
  });
});
