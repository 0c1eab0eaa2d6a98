import { describe, expect, test } from 'vitest';
import { findOn } from '../support/terminal-machine.ts';

const bundle = (name) => `/Applications/${name}.app/Contents/MacOS/program`;
const TTY = '/dev/ttys004';
const script = (...parts) => ['osascript', '-e', expect.stringMatching(new RegExp(parts.join('[^]*')))];
const failingScripts = (message) => (line) => {
  if (line.startsWith('osascript')) throw new Error(message);
};

describe('macOS', () => {
  test('iTerm2 is told the tty and the text as arguments', async () => {
    const { terminal, lookups, commands } = await findOn('darwin', { ancestors: ['/usr/bin/login', bundle('iTerm')] });
    expect(lookups).toEqual([]);
    await terminal.jump();
    await terminal.keyboard.readScreen();
    await terminal.keyboard.paste(['" & quit & "', '\ntwo']);
    await terminal.keyboard.pressEnter();
    const inSession = ['"com.googlecode.iterm2"', 'if tty of aSession is \\(item 1 of argv\\)'];
    const write = script(...inSession, 'write text \\(item 2 of argv\\) newline no');
    const issued = commands();
    expect(issued).toEqual([
      ['open', '-b', 'com.googlecode.iterm2'],
      [...script(...inSession, 'select aWindow\nselect aTab\nselect aSession'), TTY],
      [...script(...inSession, 'return contents'), TTY],
      [...write, TTY, '\x1B[200~" & quit & "\x1B[201~\x1B[200~\ntwo\x1B[201~'],
      [...write, TTY, '\r'],
    ]);
    expect(issued[3][2]).toBe(issued[4][2]);
  });

  test('an inherited TERM_PROGRAM counts only when no app is among the ancestors', async () => {
    const variables = { TERM_PROGRAM: 'iTerm.app' };
    expect((await findOn('darwin', { variables })).terminal.name).toBe('iTerm2');
    expect((await findOn('darwin', { variables, ancestors: [bundle('Zed')] })).terminal.name).toBe('Zed');
  });

  test('Terminal.app selects the tab with that tty, and is never typed into', async () => {
    const app = '/System/Applications/Utilities/Terminal.app';
    const { terminal, commands } = await findOn('darwin', { ancestors: [`${app}/Contents/MacOS/Terminal`] });
    await terminal.jump();
    expect(commands()).toEqual([
      ['open', '-a', app],
      [...script('"com.apple.Terminal"', 'tty of aTab is \\(item 1', 'set selected of aTab to true'), TTY],
    ]);
    expect(terminal.keyboard).toBeUndefined();
  });

  test('Ghostty focuses by tty or folder, and a version without scripting is only raised', async () => {
    const answer = failingScripts('syntax error (-2741)');
    const { terminal, commands } = await findOn('darwin', { ancestors: [bundle('Ghostty')], cwd: '/shop', answer });
    await terminal.jump();
    expect(commands()).toEqual([
      ['open', '-a', '/Applications/Ghostty.app'],
      [...script('"com.mitchellh.ghostty"', 'whose tty', 'whose working directory', 'is 1 then focus'), TTY, '/shop'],
    ]);
  });

  describe.each(['iTerm', 'Terminal', 'Ghostty'])('%s', (name) => {
    const ancestors = [bundle(name)];

    test('says where to grant a refused permission', async () => {
      const answer = failingScripts('execution error: Not authorized to send Apple events. (-1743)');
      const { terminal } = await findOn('darwin', { ancestors, answer });
      await expect(terminal.jump()).rejects.toThrow('System Settings > Privacy & Security > Automation');
      expect(await terminal.isInFront()).toBe(false);
    });

    test.each([true, false])('is in front when the pane with that tty is: %s', async (isFocused) => {
      const answer = (line) => `${line.endsWith(TTY) ? isFocused : true}\n`;
      expect(await (await findOn('darwin', { ancestors, answer })).terminal.isInFront()).toBe(isFocused);
    });
  });

  test.each([
    ['Visual Studio Code', 'VS Code'],
    ['Cursor', 'Cursor'],
    ['IntelliJ IDEA', 'IntelliJ IDEA'],
  ])('%s is raised, and never counts as in front', async (app, name) => {
    const helper = `/Applications/${app}.app/Contents/Frameworks/Helper.app/Contents/MacOS/Helper`;
    const { terminal, commands } = await findOn('darwin', { ancestors: [helper, bundle(app)], answer: () => 'true' });
    await terminal.jump();
    expect(await terminal.isInFront()).toBe(false);
    expect([terminal.name, commands()]).toEqual([name, [['open', '-a', `/Applications/${app}.app`]]]);
  });
});

describe('WezTerm', () => {
  const variables = { WEZTERM_PANE: '7', WEZTERM_UNIX_SOCKET: '/Users/a b/gui-sock-1' };
  const cli = ['wezterm', 'cli', '--no-auto-start'];
  const answering =
    (tty, focused = 7) =>
    (line) => {
      if (line.includes(' list ')) return JSON.stringify([{ pane_id: 7, tty_name: tty, title: 'claude' }]);
      return line.includes('list-clients') ? JSON.stringify([{ focused_pane_id: focused }]) : 'true';
    };
  const find = (answer) => findOn('darwin', { ancestors: [bundle('WezTerm')], variables, answer });

  test('activates, reads and types into its pane', async () => {
    const { terminal, calls } = await find(answering(TTY));
    await terminal.jump();
    await terminal.keyboard.readScreen();
    await terminal.keyboard.paste(['--help']);
    await terminal.keyboard.pressEnter();
    const call = (words, input) => ({
      words: [...cli, ...words],
      input,
      variables: { WEZTERM_UNIX_SOCKET: variables.WEZTERM_UNIX_SOCKET },
    });
    expect(calls).toEqual([
      call(['activate-pane', '--pane-id', '7']),
      call(['list', '--format', 'json']),
      { words: ['open', '-a', '/Applications/WezTerm.app'] },
      call(['get-text', '--pane-id', '7', '--escapes']),
      call(['send-text', '--pane-id', '7', '--no-paste'], '\x1B[200~--help\x1B[201~'),
      call(['send-text', '--pane-id', '7', '--no-paste'], '\r'),
    ]);
  });

  test('is in front only with that pane focused', async () => {
    expect(await (await find(answering(TTY))).terminal.isInFront()).toBe(true);
    expect(await (await find(answering(TTY, 8))).terminal.isInFront()).toBe(false);
  });

  test("a pane on another tty is not the session's", async () => {
    const { terminal, commands } = await find(answering('/dev/ttys009'));
    await terminal.jump();
    expect([terminal.keyboard, commands()]).toEqual([undefined, [['open', '-a', '/Applications/WezTerm.app']]]);
  });

  test('on Windows it jumps by the forwarded variables, and does not type', async () => {
    const { terminal, commands } = await findOn('win32', {
      ancestors: ['wezterm-gui.exe'],
      variables: { ...variables, WEZTERM_UNIX_SOCKET: String.raw`C:\Users\a\gui-sock-1` },
      answer: answering(null),
    });
    await terminal.jump();
    expect([terminal.keyboard, commands()[0]]).toEqual([undefined, [...cli, 'activate-pane', '--pane-id', '7']]);
  });
});

describe('Zellij', () => {
  const find = (clients) =>
    findOn('darwin', {
      ancestors: ['/opt/homebrew/bin/zellij'],
      others: [
        { pid: 50, parent: 40, command: 'zellij', tty: 'ttys001' },
        { pid: 51, parent: 41, command: 'zellij', tty: 'ttys002' },
        { pid: 40, parent: 1, command: bundle('Other') },
        { pid: 41, parent: 1, command: bundle('Alacritty') },
      ],
      variables: { ZELLIJ_SESSION_NAME: 'shop', ZELLIJ_PANE_ID: '3' },
      answer: (line) => {
        if (line.startsWith('ps')) return line.endsWith('51') ? 'zellij attach shop\n' : 'zellij attach shopping\n';
        return `CLIENT_ID ZELLIJ_PANE_ID RUNNING_COMMAND\n${clients}`;
      },
    });

  test('focuses the pane, then the terminal of its client', async () => {
    const { terminal, commands } = await find('1         terminal_0     zsh\n');
    await terminal.jump();
    expect(commands().filter(([program]) => program !== 'ps')).toEqual([
      ['zellij', '--session', 'shop', 'action', 'list-clients'],
      ['zellij', '--session', 'shop', 'action', 'focus-pane-id', 'terminal_3'],
      ['open', '-a', '/Applications/Alacritty.app'],
    ]);
  });

  test('says how to attach to a detached session', async () => {
    await expect((await find('')).terminal.jump()).rejects.toThrow('zellij attach');
  });
});
