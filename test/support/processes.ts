import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Starts a process in a group of its own, which is ended with the test. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { detached: true, ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text));
  const exited = once(child, 'exit');
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    const impatience = setTimeout(() => child.kill('SIGKILL'), 8000);
    await exited.finally(() => clearTimeout(impatience));
  };
  onTestFinished(async () => {
    await stop();
    try {
      process.kill(-Number(child.pid), 'SIGKILL');
    } catch {
      // The whole group has gone already.
    }
  });
  return { child, output, finished, stop };
}

export function run(program, args, { input = '', ...options } = {}) {
  const { child, finished } = start(program, args, options);
  child.stdin.on('error', () => {}).end(input);
  return finished;
}
