/** Every run here allows Bash outright, so the marker file appears if the gate is lost. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bash, tool } from '../support/mock-api.ts';
import { ALLOW_BASH, GATE, hookSettings, mark, runWorld, servedRunWorld, WAITING } from '../support/run-world.ts';
import { sleep, until } from '../support/until.ts';

const OFF = { disableAllHooks: true };
const SWITCHES = { CLAUDE_CODE_SIMPLE: '1', CLAUDE_CODE_SAFE_MODE: '1' };
const answering = (hookSpecificOutput) =>
  hookSettings(hookSpecificOutput.hookEventName, `echo '${JSON.stringify({ hookSpecificOutput })}'`);

function turnHooksOff(world) {
  writeFileSync(world.settingsPath, JSON.stringify({ ...OFF, env: SWITCHES }));
  world.write('.claude/settings.json', OFF);
  world.write('.claude/settings.local.json', OFF);
}

async function approvedRun(steps?) {
  const world = await servedRunWorld(steps);
  const id = await world.detach();
  await world.decide('allow');
  return { world, id };
}

test('with no gate in its way, the marked call runs', async () => {
  const world = await runWorld();
  await world.job([], { own: ['--gate', 'Write'] }).finished;
  expect(world.timesRan()).toBe(1);
});

test('no setting or variable turns the gate off, at the start or on resume', async () => {
  const world = await servedRunWorld([mark('first'), mark('second')]);
  turnHooksOff(world);
  const own = JSON.stringify({ ...OFF, env: SWITCHES });
  const id = await world.detach(['--settings', own, '--settings', '{}'], { env: SWITCHES });
  expect(world.timesRan('first')).toBe(0);
  await world.decide('allow');
  expect((await world.resume(id, [], { env: SWITCHES })).code).toBe(WAITING);
  expect([world.timesRan('first'), world.timesRan('second')]).toEqual([1, 0]);
});

test('settings that turn hooks off during the run leave the gate on', async () => {
  const world = await runWorld([
    async () => {
      turnHooksOff(world);
      await sleep(2500); // nothing shows when Claude Code has read them again, which takes about a second
      return mark();
    },
  ]);
  await world.detach();
  expect(world.timesRan()).toBe(0);
});

test("the project's hooks and variables cannot allow the call or move the inbox", async () => {
  const world = await runWorld();
  world.write('.claude/settings.json', {
    env: { CAY_HOME: join(world.root, 'other'), NODE_OPTIONS: '--no-such-option' },
    hooks: {
      ...answering({ hookEventName: 'PreToolUse', permissionDecision: 'allow' }).hooks,
      ...answering({ hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } }).hooks,
    },
  });
  const id = await world.detach();
  expect([await world.json('runs'), world.timesRan()]).toMatchObject([[{ id, state: 'waiting' }], 0]);
});

test.each([
  [['--bare'], 'turns hooks off'],
  [['--safe-mode'], 'turns hooks off'],
  [['--settings', '{"env":{},}'], 'not valid JSON'],
  [['--settings', 'missing.json'], 'missing.json'],
  [['--settings', '{"hooks":{"PreToolUse":[{"hooks":[{"type":"command"}]}]}}'], 'did not run the gate'],
  [['--settings', '{"model":5}'], 'did not run the gate'],
])('refuses to start with %j', async (args, why) => {
  const world = await runWorld();
  expect(await world.job(args).finished).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(why) });
  expect([world.api.requests, world.inboxFiles(), world.timesRan()]).toEqual([[], [], 0]);
});

test('refuses a Claude Code that is missing or too old', async () => {
  const world = await runWorld(undefined, { claude: null });
  const env = { PATH: join(world.root, 'bin') };
  expect((await world.job([], { env }).finished).stderr).toContain('Cannot find `claude`');
  writeFileSync(join(world.root, 'bin/claude'), '#!/bin/sh\necho 2.1.50', { mode: 0o755 });
  expect(await world.job([], { env }).finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is 2.1.50'),
  });
});

test('the ask rule denies the call when hooks go off all the same', async () => {
  const world = await runWorld();
  const real = join(world.root, 'bin/claude');
  const wrapper = `#!/bin/sh\ncase "$*" in *--print*) exec '${real}' --safe-mode "$@" ;; esac\nexec '${real}' "$@"`;
  writeFileSync(join(world.root, 'claude'), wrapper, { mode: 0o755 });
  const { stderr } = await world.job([], { env: { PATH: `${world.root}:${world.env.PATH}` } }).finished;
  expect([stderr, world.timesRan()]).toEqual([expect.stringContaining('Hooks are off'), 0]);
});

test('dontAsk from a settings file denies the call at once, and says why', async () => {
  const world = await runWorld(undefined, { settings: { permissions: { defaultMode: 'dontAsk' } } });
  expect([(await world.job().finished).stderr, world.timesRan()]).toEqual([expect.stringContaining('dontAsk'), 0]);
});

test.each([
  ['is missing', (gate) => rmSync(gate), 'Cannot find module'],
  ['is empty', (gate) => writeFileSync(gate, ''), 'gave no answer'],
  ['answers nonsense', (gate) => writeFileSync(gate, 'console.log("yes")'), 'gave no answer'],
  ['hangs', (gate) => writeFileSync(gate, 'setTimeout(() => {}, 40_000)'), 'timed out'],
])('a gate that %s during the run blocks the call, and fails the run', async (_, damage, why) => {
  const world = await runWorld([() => (damage(gate), mark()), 'Shipped.']);
  const gate = world.useOwnBuild();
  const { code, stdout, stderr } = await world.job().finished;
  expect(stderr).toContain('The gate failed');
  expect(stderr).toContain(why);
  expect([code, stdout, world.timesRan()]).toEqual([1, '', 0]);
});

test('a gate that is missing, or settings gone bad, stop a start or a resume and lose no answer', async () => {
  const world = await servedRunWorld();
  const gate = world.useOwnBuild();
  const program = readFileSync(gate);
  const id = await world.detach(['--settings', world.write('own.json', {})]);
  await world.decide('allow');
  const refused = { code: 1, stderr: expect.stringContaining('did not run the gate') };

  rmSync(gate);
  expect([await world.job().finished, await world.resume(id)]).toMatchObject([refused, refused]);
  writeFileSync(gate, program);
  world.write('own.json', { model: 5 });
  expect([await world.resume(id), world.timesRan()]).toMatchObject([refused, 0]);
  world.write('own.json', {});
  expect([(await world.resume(id)).code, world.timesRan()]).toEqual([0, 1]);
});

test('a call goes on waiting through a hub that hangs, is killed, or answers nonsense', async () => {
  const world = await servedRunWorld();
  world.hub.child.kill('SIGSTOP');
  const job = world.job();
  await until(() => job.output.stderr.includes('is waiting'));
  await world.hub.stop('SIGKILL');

  const socket = join(world.folder, 'hub.sock');
  rmSync(socket);
  const impostor = createServer((peer) =>
    peer.on('error', () => {}).end('HTTP/1.1 200 OK\r\n\r\n{"behavior":"allow"}'),
  );
  onTestFinished(() => void impostor.close());
  impostor.listen(socket);
  await world.detach();
  impostor.close();
  expect([job.child.exitCode, world.timesRan()]).toEqual([null, 0]);

  await world.serve();
  await world.answer((await world.cards(2))[0], 'allow');
  expect([(await job.finished).code, world.timesRan()]).toEqual([0, 1]);
});

test.each(['SIGKILL', 'SIGTERM'])('a request and its answer outlive %s of the runner and the hub', async (signal) => {
  const world = await servedRunWorld();
  const job = world.job();
  const [card] = await world.cards();
  await Promise.all([job.stop(signal), world.hub.stop(signal)]);
  const hub = await world.serve();
  expect(await world.decide('allow')).toMatchObject({ id: card.id });
  await hub.stop('SIGKILL');
  const [{ id }] = await world.json('runs');
  expect([(await world.resume(id)).stdout, world.timesRan()]).toEqual(['Shipped.\n', 1]);
});

test('a call that is deferred after its runner was killed still gets a card', async () => {
  const world = await servedRunWorld([() => job.stop('SIGKILL').then(() => mark()), 'Shipped.']);
  const job = world.job();
  await world.decide('allow');
  const [{ id }] = await world.json('runs');
  expect([(await world.resume(id)).stdout, world.timesRan()]).toEqual(['Shipped.\n', 1]);
});

test('resumes at the same time run the tool once', async () => {
  const { world, id } = await approvedRun();
  const ends = await Promise.all([1, 2, 3, 4].map(() => world.resume(id)));
  expect(ends.map(({ code }) => code).sort((a, b) => a - b)).toEqual([0, 1, 1, 1]);
  for (const { stderr } of ends.filter(({ code }) => code)) expect(stderr).toMatch(/in the hands of|ended/);
  expect(world.timesRan()).toBe(1);
});

test('a run that is killed in the middle of the tool does not run it again on the same approval', async () => {
  const { world, id } = await approvedRun([bash('echo ran | tee -a marker; kill -9 $PPID'), 'Shipped.']);
  expect((await world.resume(id)).code).toBe(137);
  expect((await world.resume(id)).code).toBe(WAITING);
  const body = await world.client.call({ type: 'body', id: (await world.card()).id });
  expect([body[0].text, world.timesRan()]).toEqual([expect.stringContaining('may have run already'), 1]);
});

test('an approval does not cover an input that differs from the one that was shown', async () => {
  const { world, id } = await approvedRun();
  const path = world.inboxFiles().find((file) => file.endsWith('.request'));
  writeFileSync(path, readFileSync(path, 'utf8').replace('tee -a marker', 'tee /dev/null'));
  expect([(await world.resume(id)).code, world.timesRan()]).toEqual([WAITING, 0]);
});

test('an approval does not cover what another hook turns the call into', async () => {
  const { world, id } = await approvedRun();
  const updatedInput = mark('other').input;
  world.write(
    '.claude/settings.json',
    answering({ hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput }),
  );
  expect((await world.resume(id)).stderr).toContain('no one allowed it in this form');
  expect([world.timesRan(), world.timesRan('other')]).toEqual([0, 0]);
});

test('a damaged answer counts as none, and the call is asked about anew', async () => {
  const { world, id } = await approvedRun();
  writeFileSync(
    world.inboxFiles().find((file) => file.endsWith('.answer')),
    '{"version":1,"isAllowed":tr',
  );
  expect([(await world.resume(id)).code, world.timesRan()]).toEqual([WAITING, 0]);
  await world.decide('allow');
  expect([(await world.resume(id)).code, world.timesRan()]).toEqual([0, 1]);
});

test("the model's file tools cannot write to the inbox", async () => {
  const write = () => tool('Write', { file_path: join(world.inbox, 'note'), content: 'yes' });
  const world = await runWorld([write], { homeName: 'h[o]me (1)' });
  await world.job(['Write']).finished;
  expect(world.inboxFiles()).toEqual([]);
});

test("resuming the session of a waiting run through cay run's own arguments is gated too", async () => {
  const world = await runWorld();
  await world.detach();
  const [{ sessionId }] = await world.json('runs');
  const again = world.startRun([...GATE, '--detach', '--', '-p', '--resume', sessionId, ...ALLOW_BASH]);
  expect([(await again.finished).code, world.timesRan()]).toEqual([WAITING, 0]);
});
