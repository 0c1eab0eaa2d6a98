import { on, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type WebSocket, WebSocketServer } from 'ws';
import { ARMING_MS } from '../../src/core/contract.ts';
import { freshWord } from '../events.ts';
import { bashRequest, connectedWorld, startDeckHost, until, type World } from '../harness.ts';
import { encode, endpointOf, type Post, poster } from '../hooks.ts';
import { interleave, timed } from '../interleave.ts';
import { startBaseline } from '../programs.ts';
import type { Line } from '../report.ts';
import { onTestFinished } from '../scope.ts';

/** Longer than a key rests between two images. */
const REST_MS = 250;

interface Route {
  readonly post: Post;
  /** The host's end of the plugin's connection. */
  readonly socket: WebSocket;
  readonly press: () => void;
}

interface Times {
  readonly image: number;
  readonly answer: number;
}

async function throughCay(world: World): Promise<Route> {
  const host = await startDeckHost(world);
  const allow = await until(() => host.placeProfile('Cay').find(({ name }) => name === 'allow'), 'an Allow key');
  return { post: poster(await endpointOf(world)), socket: host.socket, press: () => allow.tap() };
}

/** The same hops: hook, hub, private socket, plugin, host. */
async function throughRelay(world: World): Promise<Route> {
  const host = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => host.close());
  await once(host, 'listening');
  const path = join(world.root, 'relay.sock');
  const url = await startBaseline(world, 'socket-hub', path);
  await startBaseline(world, 'socket-plugin', path, String((host.address() as AddressInfo).port));
  const socket = await until(() => [...host.clients][0], 'the relay');
  return { post: poster({ ...(await endpointOf(world)), url }), socket, press: () => socket.send('"allow"') };
}

async function hears(socket: WebSocket, word: string): Promise<void> {
  for await (const [data] of on(socket, 'message', { signal: AbortSignal.timeout(30_000) }))
    if (String(data).includes(word)) return;
}

async function askAndPress({ post, socket, press }: Route): Promise<Times> {
  const word = freshWord();
  const body = encode(bashRequest(`echo ${word}`));
  await sleep(REST_MS);
  const began = performance.now();
  const held = post(body);
  await hears(socket, word);
  const image = performance.now() - began;
  await sleep(ARMING_MS + REST_MS);
  const answer = await timed(async () => {
    press();
    if (!(await held).includes('"allow"')) throw new Error('The press did not allow the request.');
  });
  return { image, answer };
}

export async function deck(): Promise<Line[]> {
  const world = await connectedWorld();
  const [real, bare] = [await throughCay(world), await throughRelay(world)];
  const { cay, relay } = await interleave(
    { rounds: 11, warmUps: 2 },
    { cay: () => askAndPress(real), relay: () => askAndPress(bare) },
  );
  const line = (what: string, leg: keyof Times): Line => ({
    what,
    against: 'bare WebSocket relay',
    unit: 'ms',
    figure: cay.map((times) => times[leg]),
    baseline: relay.map((times) => times[leg]),
    target: { more: 5 },
  });
  return [line('Request posted → key image sent', 'image'), line('Key press → hook answered', 'answer')];
}
