/** The inbox as the hub and the gate use it, with runs written straight to it. */
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Inbox, stopAt } from '../../src/hub/runs/inbox.ts';
import { run } from '../support/processes.ts';
import { mark, runWorld, servedRunWorld } from '../support/run-world.ts';
import { CAY } from '../support/world.ts';

async function addWaitingRun(world, id = 'aaaa', createdAt = 1) {
  const files = new Inbox(world.folder, () => {}).files(id);
  const call = { sessionId: 'session', callId: 'call', cwd: world.project, tool: 'Bash', input: mark().input };
  const request = { id: `${id}01`, leg: 'b1', createdAt, mayHaveRun: false, ...call };
  const output = { format: 'text', isVerbose: false, hasHookEvents: false };
  const how = { rules: ['Bash'], args: [], settings: [], output, detaches: true, denials: [] };
  const saved = { id, createdAt, cwd: world.project, ...how, stop: stopAt(request) };
  await files.create();
  files.addRequest(request);
  await files.save(saved);
  return { files, request, saved };
}

/** A run that has been allowed and resumed, and a way to put a call to its gate. */
async function resumedGate() {
  const world = await runWorld();
  const { files, request, saved } = await addWaitingRun(world);
  files.addAnswer({ requestId: request.id, isAllowed: true });
  await files.save({ ...saved, leg: 'b2' });
  const call = { session_id: 'session', cwd: world.project, tool_name: 'Bash', tool_input: request.input };
  const runGate = (input, leg = 'b2') =>
    run(process.execPath, [join(CAY, '../gate.cjs'), world.inbox, files.id, leg, '0'], { input });
  const payload = (changes) =>
    JSON.stringify({ hook_event_name: 'PreToolUse', tool_use_id: 'call', ...call, ...changes });
  async function ask(changes = {}) {
    const { permissionDecision, decision } = JSON.parse((await runGate(payload(changes))).stdout).hookSpecificOutput;
    return permissionDecision ?? decision.behavior;
  }
  return { files, runGate, payload, ask };
}

test('the gate allows only the very call that was approved, once at each of its two steps', async () => {
  const { ask } = await resumedGate();
  const permission = { hook_event_name: 'PermissionRequest', tool_use_id: undefined };
  const others = [{ tool_use_id: 'other' }, { session_id: 'other' }, { tool_name: 'Monitor' }, { tool_input: {} }];
  expect(await Promise.all(others.map(ask))).toEqual(['defer', 'defer', 'defer', 'defer']);
  expect([await ask({ agent_id: 'helper' }), await ask(permission)]).toEqual(['deny', 'deny']);
  const racing = await Promise.all([ask(), ask(), ask()]);
  expect(racing.filter((verdict) => verdict === 'allow')).toHaveLength(1);
  expect([await ask(permission), await ask(permission)]).toEqual(['allow', 'deny']);
});

test('the gate blocks on input that it cannot read, in an old leg, and in a cancelled run', async () => {
  const { files, runGate, payload } = await resumedGate();
  const ends = [await runGate('{'), await runGate(payload({ tool_input: 5 })), await runGate(payload({}), 'b1')];
  await files.remove();
  ends.push(await runGate(payload({})));
  expect(ends.map(({ code, stdout }) => [code, stdout])).toEqual(Array.from({ length: 4 }, () => [2, '']));
});

test('a hub shows what waited before it started, oldest first, each in a session of its own', async () => {
  const world = await runWorld();
  world.write('.git/HEAD', 'ref: refs/heads/fix');
  await addWaitingRun(world, 'aaaa', 2);
  await addWaitingRun(world, 'bbbb', 1);
  await world.serve();
  expect((await world.cards(2)).map(({ id }) => id)).toEqual(['bbbb01', 'aaaa01']);
  const session = { host: 'headless', state: 'waiting', project: 'shop', branch: 'fix' };
  await expect.poll(() => world.client.state.sessions).toMatchObject([session, session]);
});

test('an answer is on disk, and private, by the time it is acknowledged', async () => {
  const world = await servedRunWorld();
  const { files } = await addWaitingRun(world);
  await world.answer(await world.card(), { type: 'deny', message: 'No' });
  const path = files.path('aaaa01.answer');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    version: 1,
    requestId: 'aaaa01',
    isAllowed: false,
    message: 'No',
  });
  expect(statSync(path).mode & 0o077).toBe(0);
});

test('an answer that cannot be stored is refused', async () => {
  const world = await servedRunWorld();
  const { files } = await addWaitingRun(world);
  const card = await world.card();
  rmSync(files.folder, { recursive: true });
  await expect(world.answer(card, 'allow')).rejects.toThrow('was cancelled');
});

test('a card comes back after Disconnect', async () => {
  const world = await servedRunWorld();
  await world.client.call({ type: 'connect' });
  const { files } = await addWaitingRun(world);
  await world.card();
  await world.client.call({ type: 'disconnect' });
  await expect.poll(() => world.log()).toContain('released');
  await world.decide('allow');
  expect(await files.answer('aaaa01')).toMatchObject({ isAllowed: true });
});

test('cards follow an inbox that is deleted under the hub', async () => {
  const world = await servedRunWorld();
  await addWaitingRun(world);
  await world.cards();
  rmSync(world.inbox, { recursive: true });
  await world.cards(0);
  await addWaitingRun(world, 'bbbb');
  expect(await world.cards()).toMatchObject([{ id: 'bbbb01' }]);
});

test('a damaged run is set aside, one from a newer Cay is left alone, and neither hides another', async () => {
  const world = await runWorld();
  mkdirSync(world.inbox, { recursive: true });
  writeFileSync(join(world.inbox, 'dddd.json'), '{');
  writeFileSync(join(world.inbox, 'eeee.json'), '{"version":2}');
  await addWaitingRun(world);
  const { stdout, stderr } = await world.cay(['runs', '--json']);
  expect(JSON.parse(stdout)).toMatchObject([{ id: 'aaaa' }]);
  expect(stderr).toMatch(/dddd.json was damaged[^]*eeee.json was written by a newer Cay/);
  await world.serve();
  await world.cards();
});

test("a live process that has a dead runner's pid does not keep the run", async () => {
  const world = await runWorld();
  const { files, saved } = await addWaitingRun(world);
  await files.save({ ...saved, leg: 'b2' });
  writeFileSync(files.path('owner'), JSON.stringify({ version: 1, pids: [process.pid] }));
  expect(await world.json('runs')).toMatchObject([{ state: 'running' }]);
  utimesSync(files.path('owner'), 0, 0);
  expect(await world.json('runs')).toMatchObject([{ state: 'waiting' }]);
});

test.each([
  [['--', '-p', 'go'], 'at least one --gate'],
  [['--gate', 'bash', '--', '-p', 'go'], 'is not a rule'],
  [['--resume', 'aaaa', '--', '-p'], 'Give --resume no others'],
  [['--resume', '../connections'], 'No run has that id'],
])('cay run %j says what is wrong', async (args, why) => {
  const world = await runWorld();
  expect(await world.startRun(args).finished).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
});
