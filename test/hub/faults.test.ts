/** Bad input and heavy load. Each ends with no wrong decision, nothing left held, and a hub that still works. */
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { MAX_SESSIONS } from '../../src/core/store/session-table.ts';
import { MAX_HELD } from '../../src/core/store/store.ts';
import { bashRequest, FIXTURE_NAMES, fixture } from '../support/fixtures.ts';
import { until } from '../support/until.ts';
import { preloading } from '../support/wiring.ts';
import { connectedWorld, decisionOf, makeWorld } from '../support/world.ts';

const NO_DECISION = { status: 200, body: '' };
const nested = (depth) => '{"a":'.repeat(depth) + '1' + '}'.repeat(depth);

async function expectSound(world) {
  await expect.poll(() => world.client.state.requests).toEqual([]);
  const held = world.post(bashRequest('true', { session_id: 'last' }));
  await world.answer(...(await world.requests()), 'allow');
  expect(decisionOf(await held)).toEqual({ behavior: 'allow' });
  expect(world.hub.output.stderr).toBe('');
}

function pathsIn(value, path = []) {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => [[...path, key], ...pathsIn(inner, [...path, key])]);
}

const DAMAGES = ['missing', '__proto__', null, 7, -1e308, true, '', 'constructor', [], [null], {}];

/** As JSON text, with one field damaged. */
function damaged(original, path, damage) {
  const copy = structuredClone(original);
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  const key = path.at(-1);
  if (damage === '__proto__') Object.defineProperty(parent, damage, { value: parent[key], enumerable: true });
  if (damage === 'missing' || damage === '__proto__') delete parent[key];
  else parent[key] = damage;
  return JSON.stringify(copy);
}

const damagedForms = (value, damages = DAMAGES) =>
  pathsIn(value).flatMap((path) => damages.map((damage) => damaged(value, path, damage)));

const someOf = (forms, numRuns) => fc.sample(fc.constantFrom(...forms), { seed: 5, numRuns, unbiased: true });

/** Reads each card as a surface would, and sends it to the terminal. */
function handOverEverything({ client }) {
  const failures = [];
  const stop = client.subscribe((changes) => {
    for (const { type, request } of changes) {
      if (type !== 'request') continue;
      const { id } = request;
      for (const command of [
        { type: 'body', id },
        { type: 'answer', id, answer: { type: 'terminal' } },
      ])
        client.call(command).catch((error) => /already/.test(error.message) || failures.push(error.message));
    }
  });
  return () => (stop(), failures);
}

async function rawClient(world) {
  const token = readFileSync(join(world.folder, 'decide.token'), 'utf8').trim();
  const stream = connect(join(world.folder, 'hub.sock'));
  const headers = { authorization: `Bearer ${token}` };
  const socket = new WebSocket('ws://cay/client', { createConnection: () => stream, headers });
  onTestFinished(() => socket.terminate());
  const messages = [];
  socket.on('error', () => {}).on('message', (data) => messages.push(JSON.parse(new TextDecoder().decode(data))));
  await until(() => messages.length > 0);
  return { socket, messages };
}

test('every captured payload, damaged, gets no decision', async () => {
  const world = await connectedWorld();
  await world.client.call({ type: 'presence', canAnswer: true });
  const finish = handOverEverything(world);
  const replies = new Set();
  for (const name of FIXTURE_NAMES) {
    const payload = fixture(name, { cwd: world.project, transcript_path: join(world.root, 'transcript') });
    const text = JSON.stringify(payload);
    const cut = [0, 1, 60, text.length >> 1, text.length - 1].map((length) => text.slice(0, length));
    const notUtf8 = Buffer.from(text.replace('"cwd":"', '"cwd":"\u00FF'), 'latin1');
    const deep = ['tool_input', 'tool_response'].map((key) => `${text.slice(0, -1)},"${key}":${nested(20_000)}}`);
    const bodies = [...(await someOf(damagedForms(payload), 40)), ...cut, notUtf8, ...deep];
    for (const { status, body } of await Promise.all(bodies.map((body) => world.post(body))))
      replies.add(`${status} ${body}`);
  }
  expect([...replies, ...finish()]).toEqual(['200 ']);
  await expectSound(world);
});

test('damaged status lines and reply waiters decide nothing either', async () => {
  const world = await connectedWorld();
  const finish = handOverEverything(world);
  for (const [name, mode] of [
    ['statusLine', 'status'],
    ['Stop.question', 'wait'],
    ['SessionStart.startup', 'start'],
  ]) {
    const bodies = await someOf(damagedForms(fixture(name, { cwd: world.project })), 100);
    for (const { status, body } of await Promise.all(bodies.map((body) => world.post(body, { 'x-cay-mode': mode }))))
      expect(`${status} ${body}`).toMatch(mode === 'wait' ? /^200 $/ : /^200 [^{]*$/);
  }
  expect(finish()).toEqual([]);
  await expectSound(world);
});

test('a body past the limit is answered at its first bytes', async () => {
  const world = await connectedWorld();
  const reply = world.post(bashRequest('ls'), { 'content-length': String(2 ** 40) });
  expect(await reply).toMatchObject(NO_DECISION);
  await expectSound(world);
});

test('every damaged command gets one reply, and none answers a request', async () => {
  const world = await connectedWorld();
  const held = world.post(bashRequest('ls'));
  const [request] = await world.requests();
  const { id, sessionId } = request;
  const commands = [
    { type: 'answer', id, answer: { type: 'choose', answers: [['a']] } },
    { type: 'answer', id, answer: { type: 'always', scope: 'session' } },
    { type: 'pick', id, question: 0, option: 0 },
    { type: 'note', id, text: 'a' },
    { type: 'find', prefix: id },
    { type: 'presence', canAnswer: true },
    { type: 'prefer', changes: { sounds: true, mutedProjects: ['a'] } },
    ...['select', 'pin', 'body'].map((type) => ({ type, id })),
    ...['detail', 'seen'].map((type) => ({ type, sessionId })),
  ];
  const allow = { call: 1, command: { type: 'answer', id, answer: { type: 'allow' } } };
  const texts = [
    ...commands.flatMap((command) => damagedForms({ call: 1, command })),
    ...damagedForms(allow, ['missing', '__proto__', null, true, '', []]),
    JSON.stringify(allow).slice(0, -1),
    `{"call":1,"command":${nested(100_000)}}`,
    Buffer.from([0xff, 0xfe]),
  ];
  const { socket, messages } = await rawClient(world);
  for (const text of texts) socket.send(text);
  await expect.poll(() => messages.filter((message) => 'call' in message).length).toBe(texts.length);
  socket.send('x'.repeat(9 * 1024 * 1024));
  await expect.poll(() => socket.readyState).toBe(WebSocket.CLOSED);

  await world.answer(request, 'terminal');
  expect(await held).toMatchObject(NO_DECISION);
  await expectSound(world);
});

test('a client that stops reading is dropped, and what it kept waiting is let go', async () => {
  const world = await connectedWorld();
  const { socket, messages } = await rawClient(world);
  socket.send(JSON.stringify({ call: 1, command: { type: 'presence', canAnswer: true } }));
  await until(() => messages.some(({ call }) => call === 1));
  const held = world.post(fixture('PermissionRequest.mcp', { agent_id: 'a', tool_input: { text: 'x'.repeat(3e6) } }));
  const [{ id }] = await world.requests();
  socket.pause();
  for (let call = 0; call < 30; call++) socket.send(JSON.stringify({ call, command: { type: 'body', id } }));
  expect(await held).toMatchObject(NO_DECISION);
  await expectSound(world);
});

async function holdMany(world, from, to) {
  const replies = [];
  for (let index = from; index < to; index++) {
    replies.push(world.post(bashRequest(`echo ${index}`, { session_id: `s${index % 100}` })));
    if (index % 100 === 99) await world.requests(index + 1); // within the listener's backlog
  }
  return replies;
}

test('100 sessions hold 500 requests while events get in; past the limit there is no decision', async () => {
  const world = await connectedWorld();
  const replies = await holdMany(world, 0, 500);
  expect(await world.post(fixture('UserPromptSubmit.typed', { prompt: 'still here' }))).toMatchObject(NO_DECISION);
  await world.session(({ prompt }) => prompt === 'still here');
  expect(world.client.state.sessions).toHaveLength(101);

  replies.push(...(await holdMany(world, 500, MAX_HELD)));
  expect(await world.post(bashRequest('one too many'))).toMatchObject(NO_DECISION);
  await Promise.all(
    world.client.state.requests.map((request) => world.answer(request, { type: 'deny', message: request.summary })),
  );
  const messages = (await Promise.all(replies)).map((reply) => decisionOf(reply).message);
  expect(messages).toEqual(replies.map((_, index) => `echo ${index}`));
  await expectSound(world);
});

test('past the limit of sessions there is no decision, until one ends', async () => {
  const world = await connectedWorld();
  for (let index = 0; index < MAX_SESSIONS; index++)
    await world.post({ hook_event_name: 'SessionStart', session_id: `s${index}`, cwd: `p${index}` });
  expect(await world.post(bashRequest('ls'))).toMatchObject(NO_DECISION);
  await world.post({ hook_event_name: 'SessionEnd', session_id: 's0' });
  await expectSound(world);
});

test('a clock that jumps forward and back settles nothing', async () => {
  const world = await makeWorld();
  const jumps = `const now = Date.now, offsets = [0, 30, -30];
    Date.now = () => now() + offsets[0] * 86400000;
    process.on('SIGWINCH', () => console.log('jumped', offsets.shift(), offsets.length));`;
  world.hub = await world.serve(preloading(world, jumps));
  await world.client.call({ type: 'connect' });
  const held = world.post(bashRequest('ls'));
  const [request] = await world.requests();
  await world.post(fixture('UserPromptSubmit.typed', { session_id: 'silent' }));
  await until(() => world.client.state.sessions.length === 2);

  world.hub.child.kill('SIGWINCH');
  await until(() => world.client.state.sessions.length === 1, 'the sweep that drops a long-silent session');
  world.hub.child.kill('SIGWINCH');
  await until(() => world.hub.output.stdout.includes('jumped 30'));
  await world.answer(request, 'allow');
  expect(decisionOf(await held)).toEqual({ behavior: 'allow' });
  await expectSound(world);
});
