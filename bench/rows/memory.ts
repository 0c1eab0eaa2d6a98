/** One app at a time, with no debugger: two would share their binary's pages, which PSS then halves. */
import { setTimeout as sleep } from 'node:timers/promises';
import { freshWord, inSession, turn } from '../events.ts';
import { REPOSITORY, type World } from '../harness.ts';
import { dismiss, endpointOf, poster } from '../hooks.ts';
import { interleave } from '../interleave.ts';
import { pssMegabytes } from '../probes/processes.ts';
import { compiled, desktopWorld, printed, startElectron } from '../programs.ts';
import type { Line } from '../report.ts';
import { commandRequest, diffRequest, planRequest } from '../requests.ts';
import { scoped } from '../scope.ts';

const SETTLE_MS = 2500;
const CARD_SHOWN_MS = 60;

/** Five sessions, 45 turns of 40 calls, and a card in each turn. */
async function busyHour(world: World): Promise<void> {
  const post = poster(await endpointOf(world));
  for (let round = 0; round < 15; round++) {
    const word = freshWord();
    const requests = [commandRequest(word, 200), diffRequest(world, word, 200), planRequest(word, 4000)];
    for (const [index, request] of requests.entries()) {
      const session = (3 * round + index) % 5;
      for (const event of turn(session, 40)) await post(event);
      const held = post({ ...request, ...inSession(session) });
      await sleep(CARD_SHOWN_MS);
      await dismiss(world);
      await held;
    }
  }
}

export async function memory(): Promise<Line[]> {
  const { world, desktop } = await desktopWorld();
  const probe = compiled(world, 'probes/shown.cts');
  const blankFolder = compiled(world, 'baselines/blank-window.cts');
  const { cay, blank } = await interleave(
    // The first start in a new home builds the system's caches, which costs either app some 30 MB.
    { rounds: 3, warmUps: 1 },
    {
      cay: () =>
        scoped(async () => {
          const app = startElectron(desktop, probe, REPOSITORY);
          await Promise.all([world.dial(), printed(app, 'shown')]);
          await busyHour(world);
          await sleep(SETTLE_MS);
          return pssMegabytes(app);
        }),
      blank: () =>
        scoped(async () => {
          const app = startElectron(desktop, probe, blankFolder);
          await printed(app, 'shown');
          await sleep(SETTLE_MS);
          return pssMegabytes(app);
        }),
    },
  );
  const what = "Memory (PSS, all processes) after a busy hour's events";
  return [{ what, against: 'blank window', unit: 'MB', figure: cay, baseline: blank, target: { times: 1.25 } }];
}
