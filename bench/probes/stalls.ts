/** The longest time for which a thread took no other work. It bounds the longest task, however short that is. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { timed } from '../interleave.ts';
import type { Island } from '../programs.ts';

declare global {
  interface Window {
    takeLongestStall(): number;
  }
}

export interface Watched {
  readonly time: number;
  readonly page: number;
  /** In the desktop app the hub has the main process, through which every click passes. */
  readonly hub: number;
}

/** Runs in the page. */
function beat(): void {
  let [last, longest] = [performance.now(), 0];
  const tick = (): void => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  setInterval(tick, 5);
  window.takeLongestStall = () => {
    tick();
    const taken = longest;
    longest = 0;
    return taken;
  };
}

export async function watchStalls(page: Page): Promise<void> {
  await page.addInitScript(beat);
  await page.evaluate(beat);
}

/** `work` resolves with its own time. */
export async function withStalls({ world, page }: Island, work: () => Promise<number>): Promise<Watched> {
  const pageStall = (): Promise<number> => page.evaluate(() => window.takeLongestStall());
  const done = new AbortController();
  async function ping(): Promise<number> {
    let longest = 0;
    for (; !done.signal.aborted; await sleep(5))
      longest = Math.max(longest, await timed(() => world.client.call({ type: 'presence', canAnswer: false })));
    return longest;
  }
  await pageStall();
  const [hub, time] = await Promise.all([ping(), work().finally(() => done.abort())]);
  return { time, hub, page: await pageStall() };
}
