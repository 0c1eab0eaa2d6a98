/** A described computer, for the hosts that cannot run here. It records every command. */
import { findTerminal } from '../../src/hub/terminals/terminal.ts';

const SESSION_PID = 900;

/**
 * `ancestors` are the commands above the session's shell, nearest first, with pids from 700 down. `answer` gives a
 * command's output from its words joined by spaces, or throws.
 */
export async function findOn(
  platform,
  { ancestors = [], others = [], variables = {}, cwd = '', answer = (_line) => '' } = {},
) {
  const tty = platform === 'darwin' ? 'ttys004' : 'pts/4';
  const processes = [
    { pid: SESSION_PID, parent: 800, command: 'claude', tty },
    { pid: 800, parent: 700, command: 'zsh', tty },
    ...ancestors.map((command, index) => ({ pid: 700 - index, parent: 699 - index, command })),
    ...others,
  ];
  const entries = Object.entries(variables).map(([name, value]) => `${name}=${String(value)}`);
  const table = (row) => processes.map(row).join(platform === 'win32' ? '\r\n' : '\n');
  const calls = [];
  const machine = {
    platform,
    readFile: async () => entries.join('\0'),
    async run(program, args, options = {}) {
      const line = [program, ...args].join(' ');
      if (line.includes('Win32_Process')) return table(({ pid, parent, command }) => `${pid} ${parent} ${command}`);
      if (line.startsWith('ps -A'))
        return table(
          (row) =>
            `  ${row.pid} ${row.parent} ${row.pid} ${row.tty ? row.pid : 0} S ${row.tty ?? '??'}  ${row.command}`,
        );
      if (line.startsWith('ps eww')) return line.endsWith(` ${SESSION_PID}`) ? `claude ${entries.join(' ')}\n` : '';
      calls.push({ words: [program, ...args], ...options });
      return answer(line) ?? '';
    },
  };
  const terminal = await findTerminal({ pid: SESSION_PID, variables, cwd }, undefined, machine);
  const lookups = calls.splice(0);
  return { terminal, lookups, calls, commands: () => calls.splice(0).map(({ words }) => words) };
}
