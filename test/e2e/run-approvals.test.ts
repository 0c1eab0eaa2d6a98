import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isAlive } from '../../src/hub/sessions/status-files.ts';
import { bash, tool } from '../support/mock-api.ts';
import { ALLOW_BASH, GATE, hookSettings, mark, runWorld, servedRunWorld } from '../support/run-world.ts';
import { until } from '../support/until.ts';

const delegate = (inBackground) =>
  tool('Agent', {
    description: 'Help',
    prompt: '[[helper]]',
    subagent_type: 'general-purpose',
    run_in_background: inBackground,
  });

test('a gated call waits with no claude alive, and runs once when allowed', async () => {
  const world = await servedRunWorld([bash('mkdir free'), mark(), 'Shipped.']);
  const job = world.job();
  await world.cards();
  const [pending] = await world.json('pending');
  expect(pending).toMatchObject({ kind: 'deferred', tool: 'Bash', summary: 'echo ran | tee -a marker', risks: [] });
  const group = execFileSync('ps', ['-A', '-o', 'pgid=,pid='], { encoding: 'utf8' })
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([pgid]) => pgid === job.child.pid);
  expect(group).toEqual([[job.child.pid, job.child.pid]]);
  expect([world.has('free'), world.timesRan()]).toEqual([true, 0]);

  expect((await world.cay(['allow', pending.id.slice(0, 8)])).code).toBe(0);
  const { code, stdout, stderr } = await job.finished;
  expect({ code, stdout, ran: world.timesRan() }).toEqual({ code: 0, stdout: 'Shipped.\n', ran: 1 });
  expect(stderr).toContain(`cay allow ${pending.id.slice(0, 8)}`);
  expect(world.inboxFiles()).toEqual([]);
  await expect.poll(() => world.client.state.sessions).toEqual([]);
});

test("a command that is hard to parse waits only if it names the rule's program", async () => {
  const gated = bash('for name in marker; do echo ran | t"e"e -a $name; done');
  const world = await runWorld([bash('for name in free; do echo ran >> $name; done'), gated]);
  await world.detach();
  expect(await world.json('runs')).toMatchObject([{ summary: gated.input.command }]);
  expect([world.timesRan('free'), world.timesRan()]).toEqual([1, 0]);
});

test('a denial gives the model the reason, and is in the final result after later gates', async () => {
  const world = await servedRunWorld([mark('first'), mark('second'), 'Shipped.']);
  const job = world.job(['--output-format', 'json']);
  await world.decide({ type: 'deny', message: 'Not on a Friday' }, 'first');
  await world.decide('allow', 'second');
  const result = JSON.parse((await job.finished).stdout);
  expect(result).toMatchObject({ result: 'Shipped.', permission_denials: [{ tool_input: mark('first').input }] });
  expect(world.api.lastSent()).toContain('The user denied this call: Not on a Friday');
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([0, 1]);
});

test('two gated calls in one message each need an answer of their own', async () => {
  const world = await servedRunWorld([[mark('first'), mark('second')], mark('second'), 'Shipped.']);
  const job = world.job();
  expect(await world.cards()).toMatchObject([{ summary: expect.stringContaining('first') }]);
  await world.decide('allow', 'first');
  await world.card('second');
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([1, 0]);
  await world.decide('allow', 'second');
  expect((await job.finished).code).toBe(0);
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([1, 1]);
});

test('an approval is used once, even by a call that two gates match', async () => {
  const world = await servedRunWorld([mark(), mark(), 'Shipped.']);
  const job = world.job([], { own: [...GATE, '--gate', 'Bash'] });
  const first = await world.decide('allow');
  const second = await world.decide('deny');
  expect(second.id).not.toBe(first.id);
  expect([(await job.finished).code, world.timesRan()]).toEqual([0, 1]);
});

test.each([false, true])(
  'a gated call in a subagent is denied, and the run says so (background: %s)',
  async (inBackground) => {
    const world = await runWorld([delegate(inBackground), 'Shipped.'], { scripts: { helper: [mark(), 'Helped.'] } });
    const { code, stderr } = await world.job().finished;
    expect(stderr).toMatch(/Denied "Running echo ran \| tee -a marker": .*inside a subagent/);
    expect(JSON.stringify(world.api.requests)).toContain('Make it from the main conversation');
    expect([code, world.timesRan()]).toEqual([0, 0]);
  },
);

test('a subagent that ends after the deferral neither drops the call nor loses its report', async () => {
  const hasDeferred = () => world.inboxFiles().some((path) => path.endsWith('.request'));
  const helper = [() => until(hasDeferred).then(() => 'The tests pass.')];
  const world = await servedRunWorld([delegate(true), mark(), 'Shipped.'], { scripts: { helper } });
  const job = world.job();
  await world.decide('allow');
  expect(await job.finished).toMatchObject({ code: 0, stdout: 'Shipped.\n' });
  expect(world.timesRan()).toBe(1);
  expect(world.api.lastSent()).toContain('The tests pass.');
});

test('a background command that never ends is stopped, and does not keep the call from its card', async () => {
  const server = bash('echo $$ > pid; sleep 600', { run_in_background: true });
  const world = await servedRunWorld([server, mark(), 'Shipped.']);
  const job = world.job();
  await world.card();
  await until(() => !isAlive(Number(readFileSync(join(world.project, 'pid'), 'utf8'))));
  await world.decide('allow');
  expect([(await job.finished).stdout, world.timesRan()]).toEqual(['Shipped.\n', 1]);
});

test("an approved call runs though it matches the user's own ask rule, with Cay connected too", async () => {
  const world = await servedRunWorld(undefined, { settings: { permissions: { ask: ['Bash(echo *)'] } } });
  await world.client.call({ type: 'connect' });
  const job = world.job();
  await world.decide('allow');
  expect([(await job.finished).code, world.timesRan()]).toEqual([0, 1]);
});

test('ten runs at once, answered out of order, each get their own answer', async () => {
  const numbers = [7, 2, 9, 0, 4, 5, 1, 8, 3, 6];
  const scripts = Object.fromEntries(numbers.map((n) => [`job${n}`, [mark(`marker${n}`), `Shipped ${n}.`]]));
  const world = await servedRunWorld(undefined, { scripts });
  const jobs = numbers.map((_, n) => world.startRun([...GATE, '--', '-p', `[[job${n}]]`, ...ALLOW_BASH]));
  await world.cards(10);
  for (const n of numbers) await world.decide(n % 3 ? 'allow' : 'deny', `marker${n}`);
  for (const [n, job] of jobs.entries()) {
    expect(await job.finished).toMatchObject({ code: 0, stdout: `Shipped ${n}.\n` });
    expect(world.timesRan(`marker${n}`)).toBe(n % 3 ? 1 : 0);
  }
});

test('a command runs in the folder that the model had gone to, which the card shows', async () => {
  const world = await servedRunWorld([bash(`mkdir "it's" && cd "it's"`), mark(), 'Shipped.']);
  const job = world.job();
  const body = await world.client.call({ type: 'body', id: (await world.card()).id });
  expect(body).toContainEqual({ type: 'fields', fields: [{ name: 'folder', value: join(world.project, "it's") }] });
  await world.decide('allow');
  await job.finished;
  expect([world.timesRan("it's/marker"), world.timesRan()]).toEqual([1, 0]);
});

test.each(['Write', 'Edit(/docs/**)', 'Write(docs/*.md)'])('the gate %s holds a write', async (rule) => {
  const write = () => tool('Write', { file_path: join(world.project, 'docs/a.md'), content: 'ran\n' });
  const world = await servedRunWorld([write, 'Shipped.']);
  const job = world.job(['Write'], { own: ['--gate', rule] });
  await world.card('a.md');
  expect(world.has('docs/a.md')).toBe(false);
  await world.decide('allow');
  expect([(await job.finished).code, world.timesRan('docs/a.md')]).toEqual([0, 1]);
});

test.each(['mcp__shop', 'mcp__shop__*'])('the gate %s holds a tool of that server', async (rule) => {
  const world = await servedRunWorld([tool('mcp__shop__ship', {}), 'Shipped.']);
  const shop = { command: process.execPath, args: [join(import.meta.dirname, '../support/run-mcp-server.ts')] };
  const job = world.job(['mcp__shop', '--mcp-config', JSON.stringify({ mcpServers: { shop } })], {
    own: ['--gate', rule],
  });
  await world.card('mcp__shop__ship');
  expect(world.timesRan()).toBe(0);
  await world.decide('allow');
  expect([(await job.finished).code, world.timesRan()]).toEqual([0, 1]);
});

test('a domain gate holds a fetch from that domain, and leaves the others to Claude Code', async () => {
  const fetchFrom = (host) => () => tool('WebFetch', { url: world.api.url.replace('127.0.0.1', host), prompt: 'Read' });
  const world = await runWorld([fetchFrom('localhost'), fetchFrom('127.0.0.1')]);
  await world.detach([], { own: ['--gate', 'WebFetch(domain:127.0.0.1)'] });
  expect(await world.json('runs')).toMatchObject([{ summary: world.api.url }]);
});

test("a call that the user's own hook denies leaves no card, and the next one waits", async () => {
  const settings = hookSettings('PreToolUse', 'if grep -q first; then exit 2; fi');
  const world = await servedRunWorld([mark('first'), mark('second'), 'Shipped.'], { settings });
  const job = world.job();
  expect(await world.cards()).toMatchObject([{ summary: expect.stringContaining('second') }]);
  await world.decide('allow');
  await job.finished;
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([0, 1]);
});

test('a gate that names no tool of the run is pointed out', async () => {
  const world = await runWorld(['Shipped.']);
  expect((await world.job([], { own: ['--gate', 'Wirte'] }).finished).stderr).toContain('no tool named Wirte');
});
