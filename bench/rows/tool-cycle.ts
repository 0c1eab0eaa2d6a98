/** One real CLI for each wiring. All run at once, but the model answers only one at a time, so they take turns. */
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupByEvent } from '../../src/claude/settings/entries.ts';
import { bash, makeWorld, type Payload, runPrint, startDeckHost, until, type World } from '../harness.ts';
import { interleave, median, repeat, timed } from '../interleave.ts';
import { compiled, startBaseline, startIsland } from '../programs.ts';
import type { Line } from '../report.ts';

const PLAN = { rounds: 8, warmUps: 1 };
/** In a row, so that what Cay puts off until after its answer falls on its own next cycle. */
const CALLS_A_ROUND = 5;
const CALLS = (PLAN.rounds + PLAN.warmUps) * CALLS_A_ROUND;
const SETTLE_MS = 120;

/** Resolves with a round: the times from the model's call to its being asked again. */
async function startCli(settings: Payload, prepare?: (world: World) => unknown): Promise<() => Promise<number[]>> {
  const model = new EventEmitter();
  async function step(): Promise<Payload> {
    model.emit('asked');
    await once(model, 'go');
    return bash('true');
  }
  const world = await makeWorld({ settings, scripts: { go: Array.from({ length: CALLS + 1 }, () => step) } });
  await prepare?.(world);
  const asked = (): Promise<unknown> => once(model, 'asked', { signal: AbortSignal.timeout(60_000) });
  // It is ended with the row, before it has a result to give.
  runPrint(world, 'Go [[go]]', { args: ['--allowedTools', 'Bash', '--permission-mode', 'default'] }).catch(() => {});
  await asked();
  return async () => {
    await sleep(SETTLE_MS);
    return repeat(CALLS_A_ROUND, () => {
      model.emit('go');
      return timed(asked);
    });
  };
}

export async function toolCycle(): Promise<Line[]> {
  const { world } = await startIsland();
  (await startDeckHost(world)).placeProfile('Cay');
  const socket = join(world.root, 'empty.sock');
  const url = await startBaseline(world, 'empty-server', socket);
  const httpEntries = world.entries().filter(({ hook }) => hook.type === 'http');
  const withHooks = (change: (hook: Payload) => Payload): Payload => ({
    hooks: Object.fromEntries(groupByEvent(httpEntries.map(({ event, hook }) => ({ event, hook: change(hook) })))),
  });
  const running = (command: string): Payload => withHooks(({ timeout }) => ({ type: 'command', command, timeout }));
  const connected = (relayed: boolean) => (other: World) =>
    world.client.call({ type: 'connect', settingsPath: other.settingsPath, relayed });

  const { none, direct, relayed, empty, curl, node } = await interleave(PLAN, {
    none: await startCli({}),
    direct: await startCli({}, connected(false)),
    empty: await startCli(withHooks((hook) => ({ ...hook, url }))),
    relayed: await startCli({}, connected(true)),
    curl: await startCli(running(`curl -sf -H Expect: --unix-socket '${socket}' --data-binary @- http://empty/hook`)),
    node: await startCli(running(`'${process.execPath}' '${compiled(world, 'baselines/node-hook.cts')}' '${socket}'`)),
  });
  await until(() => world.client.state.sessions.length === 2, 'both sessions to have reached Cay');
  const heard = Number(await (await fetch(url)).text());
  const perCall = httpEntries.filter(({ event }) => /^(PreToolUse|PostToolUse|PostToolBatch)$/.test(event)).length;
  if (heard < 3 * perCall * CALLS) throw new Error(`The baselines' hooks did not all run: ${heard} arrived.`);

  const added = (rounds: number[][]): number[] => rounds.map((round, at) => median(round) - median(none[at] ?? []));
  const cycle = (what: string, figure: number[][], against: string, baseline: number[][], times: number): Line => ({
    what: `Tool cycle, ${what}`,
    unit: 'ms',
    figure,
    against,
    baseline,
    target: { times },
  });
  const adds = { what: 'Time that Cay adds to the cycle', unit: 'ms', figure: added(direct) } as const;
  return [
    cycle('direct, with island and deck', direct, 'empty server', empty, 1.05),
    { ...adds, against: 'sh + curl hooks add', baseline: added(curl), target: { times: 1 / 3 } },
    { ...adds, against: 'Node hooks add', baseline: added(node), target: { times: 1 / 10 } },
    cycle('relayed', relayed, 'bare sh + curl', curl, 1.2),
  ];
}
