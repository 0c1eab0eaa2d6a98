import { setTimeout as sleep } from 'node:timers/promises';
import { prompt } from '../events.ts';
import { REPOSITORY } from '../harness.ts';
import { endpointOf, poster } from '../hooks.ts';
import { interleave, timed } from '../interleave.ts';
import { compiled, desktopWorld, printed, startElectron } from '../programs.ts';
import type { Line } from '../report.ts';
import { scoped } from '../scope.ts';

interface Times {
  readonly shown: number;
  readonly answering: number;
}

export async function startUp(): Promise<Line[]> {
  const { world, desktop } = await desktopWorld();
  const probe = compiled(world, 'probes/shown.cts');
  const blankFolder = compiled(world, 'baselines/blank-window.cts');
  // The port and the token stay the same from one start to the next.
  const post = poster(await scoped(() => (startElectron(desktop, REPOSITORY), endpointOf(world))));

  async function hubAnswers(): Promise<void> {
    const patience = AbortSignal.timeout(30_000);
    while ((await post(prompt(0)).catch(() => undefined)) === undefined)
      await sleep(5, undefined, { signal: patience });
  }
  const launch = (folder: string, answers: () => Promise<void>) => (): Promise<Times> =>
    scoped(async () => {
      const [shown, answering] = await Promise.all([
        timed(() => printed(startElectron(desktop, probe, folder), 'shown')),
        timed(answers),
      ]);
      return { shown, answering };
    });

  const { cay, blank } = await interleave(
    { rounds: 7 },
    { cay: launch(REPOSITORY, hubAnswers), blank: launch(blankFolder, async () => {}) },
  );
  const line = (what: string, moment: keyof Times, times: number): Line => ({
    what: `Start → ${what}`,
    against: 'blank window shown',
    unit: 'ms',
    figure: cay.map((start) => start[moment]),
    baseline: blank.map(({ shown }) => shown),
    target: { times },
  });
  return [line('hub answering', 'answering', 1.25), line('island shown', 'shown', 1.5)];
}
