import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { closeServer, listenOnLoopback, MAX_CONNECTIONS } from '../../src/hub/server/listeners.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { connectedWorld, send } from '../support/world.ts';

const tokenOf = (world, name) => readFileSync(join(world.folder, `${name}.token`), 'utf8').trim();

function opens(port, headers, protocols = []) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/client`, protocols, { headers });
  onTestFinished(() => socket.terminate());
  return new Promise((resolve) => socket.on('open', () => resolve(true)).on('error', () => resolve(false)));
}

test('anything but a proper hook gets a bare 4xx and leaves no trace', async () => {
  const world = await connectedWorld();
  const { port } = world.hub;
  const post = (headers) => world.post(fixture('SessionStart.startup'), headers);
  const refusals = [
    [401, post({ 'x-cay-token': '' })],
    [401, post({ 'x-cay-token': '0'.repeat(64) })],
    [401, post({ 'x-cay-token': tokenOf(world, 'decide') })],
    [415, post({ 'content-type': 'text/plain' })],
    [403, post({ host: `localhost:${port}` })],
    [403, post({ origin: `http://127.0.0.1:${port}` })],
    [403, post({ referer: 'http://example.com/' })],
    [403, post({ 'sec-fetch-mode': 'cors' })],
    [431, post({ padding: 'x'.repeat(20_000) })],
    [405, send({ port, path: '/hook', method: 'GET' })],
    [405, send({ port, path: '/hook', method: 'OPTIONS' })],
    [404, send({ port, path: '/assets/../../cay.cjs', method: 'GET' })],
  ];
  for (const [status, sent] of refusals) {
    const reply = await sent;
    expect(reply).toMatchObject({ status, body: '' });
    expect(Object.keys(reply.headers).join()).not.toContain('access-control');
  }
  expect(await world.json('sessions')).toEqual([]);
  expect(await post({ 'content-type': 'application/json; charset=utf-8' })).toMatchObject({ status: 200, body: '' });
});

test('the tokens are private and never printed, and only the deciding one opens a client', async () => {
  const world = await connectedWorld();
  const [report, decide] = ['report', 'decide'].map((name) => tokenOf(world, name));
  const modes = ['', 'report.token', 'decide.token'].map((name) => statSync(join(world.folder, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
  expect(await opens(world.hub.port, { authorization: `Bearer ${report}` })).toBe(false);
  expect(await opens(world.hub.port, { authorization: `Bearer ${decide}` })).toBe(true);
  expect(world.settingsText()).not.toContain(decide);

  void world.post(bashRequest('ls'));
  await world.answer(...(await world.requests()), 'deny');
  await expect.poll(world.log).toContain('denied');
  const { addition } = await world.client.call({ type: 'previewConnect' });
  expect(JSON.stringify([world.log(), world.hub.output, addition])).not.toMatch(new RegExp(`${report}|${decide}`));
});

test("a link's ticket works once, and the page, key and socket only from their own origin", async () => {
  const { port, link } = (await connectedWorld()).hub;
  const { origin: own, hash } = new URL(link);
  const foreign = 'http://example.com';
  const redeem = (origin) => send({ port, path: '/key', headers: { origin, 'x-cay-ticket': hash.slice(1) } });
  const page = (headers) => send({ port, path: '/', method: 'GET', headers });
  expect((await page({})).headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect((await page({ 'sec-fetch-site': 'cross-site' })).status).toBe(403);
  expect((await redeem(foreign)).status).toBe(403);
  const { body: key } = await redeem(own);
  expect((await redeem(own)).status).toBe(401);
  expect(await opens(port, { origin: foreign }, ['cay', key])).toBe(false);
  expect(await opens(port, { origin: own }, ['cay', hash.slice(1)])).toBe(false);
  expect(await opens(port, { origin: own }, ['cay', key])).toBe(true);
});

test('silent and slow senders are dropped, while a held request stays', async () => {
  const world = await connectedWorld();
  void world.post(bashRequest('ls'));
  const [request] = await world.requests();
  const dropped = ['', 'POST /hook HTTP/1.1\r\n'].map((start) => {
    const socket = connect(world.hub.port, '127.0.0.1').resume();
    socket.write(start);
    return once(socket, 'close');
  });
  await Promise.all(dropped);
  expect(await world.requests()).toEqual([request]);
});

test('a sender that leaves in mid-body ends "working"', async () => {
  const world = await connectedWorld();
  await world.post(fixture('PreToolUse.Bash'));
  await world.session(({ state }) => state === 'working');
  const { port } = world.hub;
  const headers = [`Host: 127.0.0.1:${port}`, 'Content-Type: application/json', 'Content-Length: 9999'];
  const lines = ['POST /hook HTTP/1.1', ...headers, `X-Cay-Token: ${tokenOf(world, 'report')}`, ''];
  connect(port, '127.0.0.1')
    .resume()
    .end([...lines, JSON.stringify(fixture('Stop.question'))].join('\r\n'));
  await world.session(({ state }) => state !== 'working');
  await expect.poll(world.log).toContain('the sender left');
});

test('the listener is on loopback alone, and drops connections past its limit', async () => {
  const { server, port } = await listenOnLoopback(0, false, { request() {}, upgrade() {} });
  onTestFinished(() => closeServer(server));
  expect(server.address().address).toBe('127.0.0.1');
  Object.assign(server, { headersTimeout: 0, requestTimeout: 0 }); // so that a slow machine frees no place
  const openUntil = (event) => {
    connect(port, '127.0.0.1').on('error', () => {});
    return once(server, event);
  };
  for (let count = 0; count < MAX_CONNECTIONS; count++) await openUntil('connection');
  await openUntil('drop');
});
