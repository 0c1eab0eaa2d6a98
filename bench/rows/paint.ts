import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright';
import { freshWord } from '../events.ts';
import { bashRequest, startDesktop, until, type World } from '../harness.ts';
import { dismiss, encode, endpointOf, type Post, poster } from '../hooks.ts';
import { interleave } from '../interleave.ts';
import { CARD_BODY, type Frames, timeToPaint } from '../probes/frames.ts';
import { compiled, startElectron, startIsland } from '../programs.ts';
import type { Line } from '../report.ts';

const FRAME_MS = 1000 / 60;
/** Long enough for the island to fold, and for Chromium to stop making frames. */
const REST_MS = 600;

async function startBlank(world: World): Promise<{ page: Page; post: Post }> {
  const folder = compiled(world, 'baselines/blank-window.cts');
  const { output } = startElectron(await startDesktop(world), folder, '--words', '--remote-debugging-port=0');
  const port = await until(() => output.stdout.includes('blank') && /port (\d+)/.exec(output.stdout)?.[1], 'a window');
  const debugging = await until(() => /ws:\/\/\S+/.exec(output.stderr)?.[0], 'the debugger');
  const browser = await chromium.connectOverCDP(debugging, { noDefaults: true });
  return {
    page: await until(() => browser.contexts()[0]?.pages()[0], 'the blank page'),
    post: poster({ ...(await endpointOf(world)), url: `http://127.0.0.1:${port}/hook` }),
  };
}

async function fromRest({ page, post }: { page: Page; post: Post }, selector: string): Promise<Frames> {
  const word = freshWord();
  const body = encode(bashRequest(`echo ${word}`));
  await sleep(REST_MS);
  return timeToPaint(page, { selector, word }, () => void post(body));
}

export async function paint(): Promise<Line[]> {
  const island = await startIsland();
  const blankWindow = await startBlank(island.world);
  const { cay, blank } = await interleave(
    { rounds: 15, warmUps: 2 },
    {
      cay: () => fromRest(island, CARD_BODY).finally(() => dismiss(island.world)),
      blank: () => fromRest(blankWindow, 'p'),
    },
  );
  const line = (what: string, moment: keyof Frames): Line => ({
    what: `Request posted → ${what}`,
    against: 'one word on a blank page',
    unit: 'ms',
    figure: cay.map((frames) => frames[moment]),
    baseline: blank.map((frames) => frames[moment]),
    target: { more: FRAME_MS },
  });
  return [line('card painted', 'painted'), line('its content uncovered by the animation', 'uncovered')];
}
