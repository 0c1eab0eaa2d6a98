/** All thousand sessions are there by the 10,000th event and stay. A second hub stops there, as the baseline. */
import { on } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { toolCall, turn } from '../events.ts';
import { connectedWorld, type Payload, until } from '../harness.ts';
import { type Endpoint, endpointOf, poster } from '../hooks.ts';
import { interleave, repeat, timed } from '../interleave.ts';
import { heapMegabytes, INSPECTED } from '../probes/heap.ts';
import type { Line } from '../report.ts';

const SESSIONS = 1000;
const IN_FLIGHT = 250;

/** Turns of eight events, one session after another. */
function* endlessEvents(): Generator<Payload, never> {
  for (let index = 0; ; index++) yield* turn(index % SESSIONS, 2);
}

/** Pipelined on one connection, since Node's own client would take longer than the hub. */
async function flood({ url, headers }: Endpoint, events: Generator<Payload, never>, count: number): Promise<void> {
  const { host, hostname, port, pathname } = new URL(url);
  const fields = Object.entries({ ...headers, host }).map(([name, value]) => `${name}: ${value}\r\n`);
  const head = `POST ${pathname} HTTP/1.1\r\n${fields.join('')}content-length: `;
  const socket = connect(Number(port), hostname).setEncoding('latin1');
  let [sent, answered, rest] = [0, 0, ''];
  function topUp(): void {
    let batch = '';
    for (; sent < Math.min(count, answered + IN_FLIGHT); sent++) {
      const body = JSON.stringify(events.next().value);
      batch += `${head}${Buffer.byteLength(body)}\r\n\r\n${body}`;
    }
    socket.write(batch);
  }
  topUp();
  for await (const [chunk] of on(socket, 'data', { close: ['close'] })) {
    const answers = `${rest}${chunk}`.split('\r\n\r\n');
    rest = answers.pop() ?? '';
    answered += answers.filter((answer) => answer.startsWith('HTTP/1.1 200')).length;
    if (answered === count) return void socket.destroy();
    if (sent - answered < IN_FLIGHT / 2) topUp();
  }
  throw new Error(`The hub took only ${answered} of ${count} events.`);
}

interface AgedHub {
  readonly take: (count: number) => Promise<void>;
  readonly heap: () => Promise<number[]>;
  readonly roundTrips: () => Promise<number[]>;
}

async function startHub(): Promise<AgedHub> {
  const world = await connectedWorld({ env: INSPECTED });
  const endpoint = await endpointOf(world);
  const [post, events] = [poster(endpoint), endlessEvents()];
  return {
    async take(count) {
      await flood(endpoint, events, count);
      await until(() => world.client.state.sessions.length === SESSIONS, 'a thousand sessions');
    },
    heap: () => sleep(1000).then(() => repeat(3, () => heapMegabytes(world.hub))),
    async roundTrips() {
      const calls = Array.from({ length: 200 }, (_, session) => toolCall(session)).flat();
      return repeat(calls.length, (at) => timed(() => post(calls[at] ?? {})));
    },
  };
}

export async function endurance(): Promise<Line[]> {
  const [aged, fresh] = [await startHub(), await startHub()];
  await fresh.take(10_000);
  await aged.take(10_000);
  const baseline = await aged.heap();
  await aged.take(990_000);
  const figure = await aged.heap();
  const trips = await interleave({ rounds: 7, warmUps: 2 }, { aged: aged.roundTrips, fresh: fresh.roundTrips });
  const [what, against] = ['A million events over a thousand sessions', 'after 10,000'];
  return [
    { what: `${what}: heap`, against, unit: 'MB', figure, baseline, target: { times: 1.1 } },
    {
      what: `${what}: round trip`,
      against,
      unit: 'ms',
      figure: trips.aged,
      baseline: trips.fresh,
      target: { times: 1 },
    },
  ];
}
