import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { STATUS_LINE } from '../../src/claude/settings/entries.ts';
import { inSession, startSessions } from '../events.ts';
import { bashRequest, connectedWorld, fixture, run, until } from '../harness.ts';
import { endpointOf, poster } from '../hooks.ts';
import { interleave, timed } from '../interleave.ts';
import { succeeded } from '../programs.ts';
import type { Line } from '../report.ts';

export async function commands(): Promise<Line[]> {
  const world = await connectedWorld();
  const post = poster(await endpointOf(world));
  await startSessions(world, post, 3);
  void post(bashRequest('echo waiting', inSession(0)));
  await world.requests(1);
  const { env } = world;
  const script = join(world.root, 'empty.cjs');
  writeFileSync(script, '');
  const { command } = await until(() => world.hookFor(STATUS_LINE), 'the status line');
  const input = JSON.stringify(fixture('statusLine', inSession(1)));

  const { pending, status, empty } = await interleave(
    { rounds: 25, warmUps: 2 },
    {
      pending: () => timed(() => succeeded(world.cay(['pending']), 'echo waiting')),
      status: () => timed(() => succeeded(run('/bin/sh', ['-c', command], { env, input }), 'context')),
      empty: () => timed(() => succeeded(run(process.execPath, [script], { env }))),
    },
  );
  const line = { against: 'empty Node script', unit: 'ms', baseline: empty } as const;
  return [
    { ...line, what: '`cay pending`', figure: pending, target: { times: 2 } },
    { ...line, what: 'One status-line refresh', figure: status, target: { times: 1 } },
  ];
}
