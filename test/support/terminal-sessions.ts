/** Real Claude Code sessions, seen through the terminal layer. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { readEnvironment } from '../../src/hub/machine/environment.ts';
import { isAlive, readLiveStatuses, readStatus } from '../../src/hub/sessions/status-files.ts';
import { findTerminal } from '../../src/hub/terminals/terminal.ts';
import { canType, typeReply } from '../../src/hub/terminals/typing.ts';
import { run, start } from './processes.ts';
import { until } from './until.ts';
import { ASKING, makeWorld } from './world.ts';

const KEEP_STOP = { type: 'command', command: 'cat > "$HOME/stop.new" && mv "$HOME/stop.new" "$HOME/stop.json"' };

/** A world that keeps the newest Stop payload, which lists what runs in the background. */
export const terminalWorld = (scripts = {}) =>
  makeWorld({ scripts, settings: { ...ASKING, hooks: { Stop: [{ hooks: [KEEP_STOP] }] } } });

export function backgroundTasks(world) {
  const path = join(world.home, 'stop.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).background_tasks : [];
}

/** The last block of the newest user message that the model got. */
export function lastUserText(world) {
  const content = world.api.requests.at(-1)?.messages.findLast(({ role }) => role === 'user').content;
  return typeof content === 'string' ? content : content?.at(-1).text;
}

export async function reach(world, pid, env = world.env) {
  const terminal = await findTerminal({ pid }, readEnvironment(env, ''));
  const isSafe = async () =>
    (await readStatus(join(world.home, '.claude'), pid))?.status === 'idle' && backgroundTasks(world).length === 0;
  // The status file can still read idle for a moment after a turn has begun.
  let sentAt = 0;
  const isStatusFresh = async () =>
    JSON.parse(readFileSync(join(world.home, `.claude/sessions/${pid}.json`), 'utf8')).statusUpdatedAt >= sentAt;
  const ready = () =>
    until(async () => (await canType(terminal, isStatusFresh)) && canType(terminal, isSafe), 'an idle, empty prompt');
  return {
    terminal,
    isSafe,
    ready,
    expectDelivery: async (text, arrivesAs = text) => {
      await ready();
      sentAt = Date.now();
      expect(await typeReply(terminal, text, isSafe)).toBe('sent');
      await expect.poll(() => lastUserText(world)).toBe(arrivesAs);
    },
  };
}

/** The pid of the one session that something other than startTui has started. It ends with the test. */
export async function startedSession(world) {
  const { pid } = await until(async () => (await readLiveStatuses(join(world.home, '.claude')))[0], 'the CLI');
  onTestFinished(async () => {
    if (isAlive(pid)) process.kill(pid, 'SIGKILL');
    await until(() => !isAlive(pid), 'the CLI to exit', 5000).catch(() => {});
  });
  return pid;
}

/** A tmux server with one shell. Resolves with a function that runs its commands. */
export async function startShellInTmux(world) {
  const socket = ['-u', '-f', '/dev/null', '-S', join(world.root, 'shell-tmux')];
  const options = { env: world.env, cwd: world.project };
  const tmux = async (...words) => (await run('tmux', [...socket, ...words], options)).stdout;
  start('tmux', [...socket, '-D'], options);
  await until(() => existsSync(socket.at(-1)), 'tmux');
  await tmux('new-session', '-d', '-x', '120', '-y', '40', 'bash', '--norc');
  return tmux;
}
