/** A world for `cay run`. Its gated command appends a line to a marker file, so that each time it ran can be counted. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { bash } from './mock-api.ts';
import { start } from './processes.ts';
import { until } from './until.ts';
import { CAY, makeWorld } from './world.ts';

export const GATE = ['--gate', 'Bash(tee *)'];
export const ALLOW_BASH = ['--allowedTools', 'Bash'];
export const WAITING = 75;

export const mark = (name = 'marker') => bash(`echo ran | tee -a ${name}`);
export const hookSettings = (event, command) => ({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } });
export const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export async function runWorld(steps = [mark(), 'Shipped.'], { scripts = {}, ...options } = {}) {
  const world = await makeWorld({ scripts: { job: steps, ...scripts }, ...options });
  const inbox = join(world.folder, 'runs');
  let cay = CAY;

  /** `input: null` leaves stdin open. */
  function startRun(args, { input = '', env = {}, cwd = world.project } = {}) {
    const running = start(process.execPath, [cay, 'run', ...args], { cwd, env: { ...world.env, ...env } });
    if (input !== null) running.child.stdin.on('error', () => {}).end(input);
    return running;
  }
  const job = (args = [], { own = GATE, ...rest } = {}) =>
    startRun([...own, '--', '-p', '[[job]]', ...ALLOW_BASH, ...args], rest);

  return Object.assign(world, {
    inbox,
    startRun,
    job,
    /** Runs the job up to its first gate, and resolves with the run's id. */
    async detach(args = [], { own = GATE, ...rest } = {}) {
      const { code, stdout, stderr } = await job(args, { own: [...own, '--detach'], ...rest }).finished;
      expect({ code, stderr }).toMatchObject({ code: WAITING });
      return stdout.trim();
    },
    resume: (id, args = [], rest = {}) => startRun(['--resume', id, ...args], { cwd: world.home, ...rest }).finished,
    cards: (count = 1) => world.requests(count, ['deferred']),
    card: (text = '') => until(() => world.client.state.requests.find(({ summary }) => summary.includes(text)), text),
    async decide(answer, text = '') {
      const card = await world.card(text);
      await world.answer(card, answer);
      await until(() => !world.client.state.requests.some(({ id }) => id === card.id));
      return card;
    },
    timesRan: (name = 'marker') =>
      world.has(name) ? readFileSync(join(world.project, name), 'utf8').split('\n').length - 1 : 0,
    write(name, content) {
      const path = join(world.project, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
      return path;
    },
    inboxFiles: () =>
      existsSync(inbox)
        ? readdirSync(inbox, { recursive: true, encoding: 'utf8' })
            .map((name) => join(inbox, name))
            .filter((path) => statSync(path).isFile())
        : [],
    /** Later runs use a copy of the build, so that a test can damage its gate. Returns the gate's path. */
    useOwnBuild() {
      cpSync(dirname(CAY), join(world.root, 'dist'), { recursive: true });
      cay = join(world.root, 'dist/cay.cjs');
      return join(world.root, 'dist/gate.cjs');
    },
  });
}

export async function servedRunWorld(steps?, options = {}) {
  const world = await runWorld(steps, options);
  return Object.assign(world, { hub: await world.serve() });
}
