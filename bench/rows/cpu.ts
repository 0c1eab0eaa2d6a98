/** No debugger is attached. Both apps are metered over the same seconds, each on a screen of its own. */
import { setTimeout as sleep } from 'node:timers/promises';
import { FORWARDED } from '../../src/claude/settings/entries.ts';
import { startSessions } from '../events.ts';
import { REPOSITORY, startDesktop } from '../harness.ts';
import { endpointOf, poster } from '../hooks.ts';
import { repeat } from '../interleave.ts';
import { meterCpu } from '../probes/processes.ts';
import { compiled, desktopWorld, printed, startElectron } from '../programs.ts';
import type { Line } from '../report.ts';

const SETTLE_MS = 5000;
/** As long as Cay's slowest regular timer, so that each round holds one. */
const ROUND_MS = 2000;

export async function cpu(): Promise<Line[]> {
  const { world, desktop } = await desktopWorld();
  const probe = compiled(world, 'probes/shown.cts');
  const cay = startElectron(desktop, probe, REPOSITORY);
  const blank = startElectron(await startDesktop(world), probe, compiled(world, 'baselines/blank-window.cts'));
  await Promise.all([world.dial(), printed(cay, 'shown'), printed(blank, 'shown')]);

  async function measure(what: string): Promise<Line> {
    await sleep(SETTLE_MS);
    const rounds = await repeat(5, async () => {
      const [readCay, readBlank] = [meterCpu(cay), meterCpu(blank)];
      await sleep(ROUND_MS);
      return { cay: readCay(), blank: readBlank() };
    });
    const [figure, baseline] = [rounds.map((round) => round.cay), rounds.map((round) => round.blank)];
    return { what, against: 'blank window', unit: '%', figure, baseline, target: { more: 0.2 } };
  }

  const atRest = await measure('CPU at rest, of one core');
  // A live process for each session, or Cay would have none to watch.
  const endpoint = await endpointOf(world);
  const headers = { ...endpoint.headers, [FORWARDED.pid.header]: String(process.pid) };
  await startSessions(world, poster({ ...endpoint, headers }), 3);
  return [atRest, await measure('CPU with three working sessions, between events')];
}
