import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { bash, tool } from '../support/mock-api.ts';
import { run, start } from '../support/processes.ts';
import {
  ALLOW_BASH,
  GATE,
  hookSettings,
  jsonLines,
  mark,
  runWorld,
  servedRunWorld,
  WAITING,
} from '../support/run-world.ts';
import { until } from '../support/until.ts';
import { CAY } from '../support/world.ts';

const plainly = (world, args) =>
  run('claude', ['-p', '[[job]]', ...ALLOW_BASH, ...args], { cwd: world.project, env: world.env });
const kinds = (messages) => messages.map(({ type, subtype }) => `${type} ${subtype}`);
const never = () => new Promise(() => {});

test.each([
  ['an answer', ['Line one\u2028and two'], []],
  ['an API error', [{ status: 400, type: 'invalid_request_error' }], []],
  ['too many turns', [bash('ls'), bash('ls')], ['--max-turns', '1']],
  ['a spent budget', [bash('ls'), bash('ls')], ['--max-budget-usd', '0.01']],
  ['structured output', [tool('StructuredOutput', { ok: true })], ['--json-schema', '{"type":"object"}']],
  ['a bad option', [], ['--no-such-option']],
])('prints and exits as claude -p does for %s', async (_, steps, args) => {
  const world = await runWorld(steps);
  expect(await world.job(args).finished).toEqual(await plainly(world, args));
  expect(world.inboxFiles()).toEqual([]);
});

test.each([
  ['json', JSON.parse],
  ['stream-json', jsonLines],
])('--verbose %s has the messages of claude -p, and one result across a gate', async (format, parse) => {
  const world = await servedRunWorld([bash('ls'), 'Shipped.'], { settings: hookSettings('SessionStart', 'true') });
  const args = ['--output-format', format, '--verbose'];
  expect(kinds(parse((await world.job(args).finished).stdout))).toEqual(
    kinds(parse((await plainly(world, args)).stdout)),
  );

  world.api.scripts.job = [mark(), 'Shipped.'];
  const job = world.job(args);
  await world.decide('allow');
  const messages = parse((await job.finished).stdout);
  expect(messages.filter(({ type }) => type === 'result')).toMatchObject([{ result: 'Shipped.' }]);
  expect(messages.at(-1).type).toBe('result');
  expect(JSON.stringify(messages)).not.toContain('PreToolUse');
});

test('a prompt on stdin is sent once, and the resume has the same environment, arguments and session', async () => {
  const world = await servedRunWorld([bash('printenv COLOUR | tee marker'), 'Shipped.']);
  const session = '11111111-2222-4333-8444-555555555555';
  const args = ['-p', '--session-id', session, '--model', 'haiku', '--output-format=json', ...ALLOW_BASH];
  const job = world.startRun([...GATE, '--', ...args], { input: 'Do [[job]]', env: { COLOUR: 'teal' } });
  await world.decide('allow');
  expect(JSON.parse((await job.finished).stdout)).toMatchObject({ session_id: session, result: 'Shipped.' });
  expect(readFileSync(join(world.project, 'marker'), 'utf8')).toBe('teal\n');
  expect(world.api.lastSent().split('[[job]]')).toHaveLength(2);
  expect(world.api.requests.at(-1).model).toContain('haiku');
});

test("the user's --settings, merged, and --setting-sources apply before and after a gate", async () => {
  const write = (name) => () => tool('Write', { file_path: join(world.project, name), content: 'ran\n' });
  const world = await servedRunWorld([write('ci/locked'), bash('printenv A B C | tee marker'), write('open')], {
    settings: { env: { C: 'from the user' } },
  });
  const own = { env: { A: 'a' }, permissions: { allow: ['Write'], deny: ['Edit(/locked)'] } };
  world.write('ci/settings.json', { ...own, ...hookSettings('SessionStart', 'echo ran >> starts') });
  const job = world.job([
    '--settings',
    'ci/settings.json',
    '--settings={"env":{"B":"b"}}',
    '--setting-sources',
    'project',
  ]);
  await world.decide('allow');
  await job.finished;
  expect(readFileSync(join(world.project, 'marker'), 'utf8')).toBe('a\nb\n');
  expect(['ci/locked', 'open', 'starts'].map((name) => world.timesRan(name))).toEqual([0, 1, 2]);
});

test('Ctrl-C while Claude Code works ends the run as it ends claude -p', async () => {
  const world = await runWorld([never]);
  const interrupt = async ({ child, finished }) => {
    await until(() => world.api.requests.splice(0).length > 0);
    process.kill(-child.pid, 'SIGINT');
    const { code, stdout } = await finished;
    return { code, stdout };
  };
  const plain = start('claude', ['-p', '[[job]]'], { cwd: world.project, env: world.env });
  plain.child.stdin.end();
  const expected = await interrupt(plain);
  expect(await interrupt(world.job())).toEqual(expected);
  expect(world.inboxFiles()).toEqual([]);
});

test.each(['SIGINT', 'SIGTERM'])('%s to cay run alone reaches Claude Code', async (signal) => {
  const world = await runWorld([never]);
  const job = world.job();
  await until(() => world.api.requests.length > 0);
  job.child.kill(signal);
  await job.finished; // only once Claude Code, which shares its stderr, has gone too
  expect(world.inboxFiles()).toEqual([]);
});

test.skipIf(!inject('electron'))("runs on Electron's binary, with a call of 300 kB", async () => {
  const content = 'é\u2028 ran\n'.repeat(30_000);
  const world = await servedRunWorld([() => tool('Write', { file_path: join(world.project, 'marker'), content })]);
  const options = { cwd: world.project, env: { ...world.env, ELECTRON_RUN_AS_NODE: '1' } };
  const job = run(inject('electron'), [CAY, 'run', '--gate', 'Write', '--', '-p', '[[job]]'], options);
  await world.decide('allow');
  expect([(await job).code, world.timesRan()]).toEqual([0, 30_000]);
});

test('Ctrl-C while a call waits takes its card away', async () => {
  const world = await servedRunWorld();
  const job = world.job();
  await world.cards();
  job.child.kill('SIGINT');
  expect((await job.finished).code).toBe(130);
  await world.cards(0);
  expect([world.inboxFiles(), world.timesRan()]).toEqual([[], 0]);
});

test('--detach leaves no process and no secret, and --resume goes on from gate to gate', async () => {
  const world = await runWorld([mark('first'), mark('second'), 'Shipped.']);
  world.write('own.json', { env: { KEY: 'hunter2' } });
  const env = { TOKEN: 'hunter2', CLAUDE_CONFIG_DIR: join(world.home, 'elsewhere') };
  const job = world.job(['--settings', 'own.json'], { own: [...GATE, '--detach'], env });
  const { code, stdout, stderr } = await job.finished;
  const id = stdout.trim();
  expect([code, stderr]).toEqual([WAITING, expect.stringContaining('Cay is not running')]);
  expect(() => process.kill(-Number(job.child.pid), 0)).toThrow('ESRCH');
  const stored = world.inboxFiles().map((path) => readFileSync(path, 'utf8'));
  expect(stored.join('')).toContain('tee -a first');
  expect(stored.join('')).not.toMatch(/hunter2|sk-ant/);

  expect(await world.resume(id)).toMatchObject({
    code: WAITING,
    stdout,
    stderr: expect.stringContaining('still waiting'),
  });
  await world.serve();
  await world.decide('allow', 'first');
  expect(await world.json('runs')).toMatchObject([{ id, state: 'ready', cwd: world.project }]);
  expect(await world.resume(id)).toMatchObject({ code: WAITING, stdout });
  const waiting = world.resume(id.slice(0, 6), ['--wait']);
  await world.decide('allow', 'second');
  expect(await waiting).toMatchObject({ code: 0, stdout: 'Shipped.\n' });
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([1, 1]);
  expect(await world.resume(id)).toMatchObject({ code: 1, stderr: expect.stringContaining('No run has that id') });
});

test('--detach names the run in a JSON result', async () => {
  const world = await runWorld();
  const result = JSON.parse(await world.detach(['--output-format', 'json']));
  const [{ id, requestId }] = await world.json('runs');
  expect(result).toMatchObject({ stop_reason: 'tool_deferred', cay_run_id: id, cay_request_id: requestId });
});

test.each([
  ['waiting', mark()],
  ['running', never],
])('cay runs lists and cancels a run that is %s', async (state, step) => {
  const world = await servedRunWorld([step]);
  const job = world.job();
  await until(() => world.api.requests.length > 0);
  const { id } = await until(async () => (await world.json('runs')).find((listed) => listed.state === state));
  expect((await world.cay(['runs'])).stdout).toMatch(new RegExp(`${id} +${state}`));
  expect((await world.cay(['runs', 'cancel', id])).code).toBe(0);
  expect(await job.finished).toMatchObject({ code: 1, stderr: expect.stringContaining('was cancelled') });
  await world.cards(0);
  expect([world.inboxFiles(), world.timesRan()]).toEqual([[], 0]);
});
