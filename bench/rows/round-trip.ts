import { codeLine, inSession, startSessions, textOf } from '../events.ts';
import { connectedWorld, fixture } from '../harness.ts';
import { encode, endpointOf, type Post, poster } from '../hooks.ts';
import { interleave, repeat, timed } from '../interleave.ts';
import { startBaseline } from '../programs.ts';
import type { Line } from '../report.ts';
import { scoped } from '../scope.ts';

const SIZES = [
  { name: '1 kB', bytes: 1000, callsARound: 300 },
  { name: '100 kB', bytes: 100_000, callsARound: 50 },
  { name: '3 MB', bytes: 3_000_000, callsARound: 8 },
];

/** The events before and after each of so many Writes, whose content is what makes a body large. */
function bodiesOf(bytes: number, calls: number, sessions: number): Buffer[] {
  const events = [fixture('PreToolUse.Write'), fixture('PostToolUse.Write')];
  return Array.from({ length: calls }, (_, call) =>
    events.map((event) => {
      const content = textOf(bytes - encode(event).length, codeLine);
      const tool_input = { file_path: `/home/dev/project/file${call}.ts`, content };
      return encode({ ...event, ...inSession(call % sessions), tool_input, tool_use_id: `toolu_${call}` });
    }),
  ).flat();
}

async function withSessions(sessions: number): Promise<Line[]> {
  const world = await connectedWorld();
  const endpoint = await endpointOf(world);
  const toCay = poster(endpoint);
  const toEmpty = poster({ ...endpoint, url: await startBaseline(world, 'empty-server') });
  await startSessions(world, toCay, sessions);

  const lines: Line[] = [];
  for (const { name, bytes, callsARound } of SIZES) {
    const bodies = bodiesOf(bytes, callsARound, sessions);
    // Back to back, so that work done after one answer delays the next.
    const round = (post: Post) => () => repeat(bodies.length, (at) => timed(() => post(bodies[at] ?? {})));
    const { cay, empty } = await interleave({ rounds: 7, warmUps: 2 }, { cay: round(toCay), empty: round(toEmpty) });
    const what = `Hook round trip, ${name}, ${sessions === 1 ? '1 session' : `${sessions} sessions`}`;
    const line = { against: 'empty server', unit: 'ms', figure: cay, baseline: empty } as const;
    lines.push(
      { ...line, what: `${what}: median`, target: { times: 1.25 } },
      { ...line, what: `${what}: p99`, target: { times: 2 }, share: 0.99 },
    );
  }
  return lines;
}

export async function roundTrip(): Promise<Line[]> {
  return [...(await scoped(() => withSessions(1))), ...(await scoped(() => withSessions(100)))];
}
