/** The commands that start or drive another program. */
import { join } from 'node:path';
import { bash, connectedWorld, makeWorld, REPOSITORY, run, startDesktop, startTui, until } from '../harness.ts';
import { interleave, timed } from '../interleave.ts';
import { printed, succeeded } from '../programs.ts';
import type { Line } from '../report.ts';
import { scoped } from '../scope.ts';

const PLAN = { rounds: 7 };

/** Each leg of a run starts Claude Code twice: once on trial, and once to work. */
async function gatedRuns(): Promise<Line[]> {
  const world = await connectedWorld({ scripts: { go: [bash('touch made'), 'Finished.'] } });
  const { client, env, project: cwd } = world;
  client.subscribe((changes) => {
    for (const change of changes)
      if (change.type === 'request')
        void client.call({ type: 'answer', id: change.request.id, answer: { type: 'allow' } });
  });
  const job = ['-p', 'Go [[go]]', '--allowedTools', 'Bash'];
  const finish = (program: string, args: string[]) => () =>
    timed(() => succeeded(run(program, args, { env, cwd }), 'Finished.'));
  const gated = (rule: string): (() => Promise<number>) =>
    finish(process.execPath, [join(REPOSITORY, 'dist/cay.cjs'), 'run', '--gate', rule, '--', ...job]);
  const { plain, passing, stopping } = await interleave(PLAN, {
    plain: finish('claude', job),
    passing: gated('Bash(git push *)'),
    stopping: gated('Bash(touch *)'),
  });
  const line = { against: '`claude -p`', unit: 'ms', baseline: plain } as const;
  return [
    { ...line, what: '`cay run`, with no gated call', figure: passing, target: { times: 2 } },
    { ...line, what: '`cay run`, with one call allowed at once', figure: stopping, target: { times: 4 } },
  ];
}

async function focus(): Promise<Line[]> {
  const world = await makeWorld();
  const desktop = await startDesktop(world);
  Object.assign(world.env, desktop.env);
  await world.serve();
  await world.client.call({ type: 'connect' });
  await desktop.terminal((await startTui(world)).attach);
  const { id } = await until(() => world.client.state.sessions.find(({ terminal }) => terminal), 'the terminal');
  const { jump, list } = await interleave(PLAN, {
    jump: () => timed(() => succeeded(world.cay(['focus', id]))),
    list: () => timed(() => succeeded(world.cay(['sessions']))),
  });
  return [
    {
      what: '`cay focus`, to tmux in xterm',
      against: '`cay sessions`',
      unit: 'ms',
      figure: jump,
      baseline: list,
      target: { more: 100 },
    },
  ];
}

async function demo(): Promise<Line[]> {
  const world = await makeWorld();
  const toLink = (command: string) => () => scoped(() => timed(() => printed(world.startCay([command]), 'http://')));
  const { playing, serving } = await interleave(PLAN, { playing: toLink('demo'), serving: toLink('serve') });
  return [
    {
      what: '`cay demo` → its link',
      against: '`cay serve`',
      unit: 'ms',
      figure: playing,
      baseline: serving,
      target: { more: 100 },
    },
  ];
}

export async function launches(): Promise<Line[]> {
  return [...(await scoped(gatedRuns)), ...(await scoped(focus)), ...(await scoped(demo))];
}
