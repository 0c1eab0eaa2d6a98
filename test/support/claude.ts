/** Runs the real Claude Code CLI in a world. */

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { isAlive } from '../../src/hub/sessions/status-files.ts';
import { run } from './processes.ts';
import { sleep, until } from './until.ts';

export const DIALOG = /Do you want to/;
export const HOOK_NOISE = /hook (failed|error|problem)|ECONNREFUSED/i;

/** `claude -p`. Resolves with the exit status, stderr and the final `result` message. */
export async function runPrint(world, prompt, { args = [], env = {} } = {}) {
  const options = { cwd: world.project, env: { ...world.env, ...env } };
  const { code, stdout, stderr } = await run('claude', ['-p', prompt, '--output-format', 'json', ...args], options);
  return { code, stderr, result: JSON.parse(stdout) };
}

let sessionCount = 0;

/** The interactive CLI in a tmux server of the world's own. */
export async function startTui(world, { args = [], cwd = world.project, env = {} } = {}) {
  const name = `claude-${++sessionCount}`;
  const socket = join(world.root, 'tmux');
  const isFirst = !existsSync(socket);
  const tmux = async (...words) =>
    (await promisify(execFile)('tmux', ['-u', '-S', socket, '-f', '/dev/null', ...words], { env: world.env })).stdout;
  const variables = Object.entries({ ...world.env, ...env }).map(([key, value]) => `${key}=${String(value)}`);
  const launch = 'exec env -i TERM="$TERM" TERM_PROGRAM="$TERM_PROGRAM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" "$@"';
  const session = ['new-session', '-dP', '-F', '#{pane_pid}', '-s', name, '-x', '120', '-y', '60', '-c', cwd];
  const pid = Number(await tmux(...session, 'sh', '-c', launch, 'sh', ...variables, 'claude', ...args));

  const tui = {
    pid,
    name,
    tmux,
    /** The command that shows this session in a terminal. */
    attach: ['tmux', '-u', '-S', socket, 'attach', '-t', name],
    screen: () => tmux('capture-pane', '-p', '-J', '-S', '-200', '-t', name),
    keys: (...keys) => tmux('send-keys', '-t', name, ...keys),
    async submit(text) {
      await tui.keys('-l', text);
      await sleep(400); // an Enter that follows at once is taken as part of a paste
      await tui.keys('Enter');
    },
    async waitFor(pattern) {
      await until(async () => pattern.test(await tui.screen()), String(pattern)).catch(async (error) => {
        throw new Error(`${error.message}\n${await tui.screen().catch(() => '(the CLI has exited)')}`);
      });
    },
    /** Waits for the terminal's own dialog, which ignores keys for its first moments. */
    async dialog() {
      await tui.waitFor(DIALOG);
      await sleep(600);
    },
    async close() {
      await tmux('kill-session', '-t', name).catch(() => {});
      await until(() => !isAlive(pid), 'the CLI to exit', 5000).catch(() => {}); // it writes to HOME on its way out
    },
  };
  // These run last to first. A test may have opened other windows, which would keep the server alive.
  if (isFirst) onTestFinished(() => tmux('kill-server').catch(() => {}));
  onTestFinished(() => tui.close());
  await tui.waitFor(/^❯/m);
  return tui;
}
