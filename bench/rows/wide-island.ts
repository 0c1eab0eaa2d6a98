/** Large cards and a long list, in the desktop's island and in the browser page. */
import { setTimeout as sleep } from 'node:timers/promises';
import { freshWord, inSession, startSessions, toolCall } from '../events.ts';
import { connectedWorld, openPage, type Payload } from '../harness.ts';
import { dismiss, encode, endpointOf, poster } from '../hooks.ts';
import { repeat, timed } from '../interleave.ts';
import { CARD_BODY, timeToPaint } from '../probes/frames.ts';
import type { Island } from '../programs.ts';
import type { Line } from '../report.ts';
import { commandRequest, diffRequest, planRequest } from '../requests.ts';
import { compareEach, type Pair, type Prepare, type Sized, startPair } from '../sizes.ts';

const SESSIONS = 100;
/** What is drawn while the island opens can freeze it too. */
const OPENING_MS = 400;

const card =
  (request: (word: string, sized: Sized) => Payload): Prepare =>
  async (sized) => {
    const word = freshWord();
    const body = encode({ ...request(word, sized), ...inSession(0) });
    return async () => {
      const { painted } = await timeToPaint(sized.page, { selector: CARD_BODY, word }, () => void sized.post(body));
      await sleep(OPENING_MS);
      await dismiss(sized.world);
      await sized.page.locator('.pill').waitFor();
      return painted;
    };
  };

const CARDS = {
  'a 5,000-line diff': card((word, { world, scale }) => diffRequest(world, word, 5000 * scale)),
  'a 200 kB plan': card((word, { scale }) => planRequest(word, 200_000 * scale)),
  'a 1 MB command': card((word, { scale }) => commandRequest(word, 1_000_000 * scale)),
};

const LIST: Record<string, Prepare> = {
  async '100 sessions, opening the list'({ page }) {
    if (await page.locator('.sessions').count())
      await page.locator('.sessions > header button').last().dispatchEvent('click');
    const pill = await page.waitForSelector('.pill');
    await sleep(OPENING_MS);
    const sought = { selector: '.sessions .listed', word: 'project-0' };
    return async () => {
      const { painted } = await timeToPaint(page, sought, () => pill.dispatchEvent('click'));
      return sleep(OPENING_MS, painted);
    };
  },
  async '100 sessions in the open list, an event in each'({ page, post, scale }) {
    const [word, count] = [freshWord(), SESSIONS * scale];
    // The first row is in view however long the list is, so its event comes last.
    const burst = (): Promise<unknown> =>
      repeat(count, (at) => post(at === count - 1 ? toolCall(0, `echo ${word}`)[0] : toolCall(at + 1)[0]));
    return async () => (await timeToPaint(page, { selector: '.sessions .listed', word }, burst)).painted;
  },
};

export async function withSessions(pair: Pair): Promise<Pair> {
  for (const { world, post, scale } of pair) await startSessions(world, post, SESSIONS * scale);
  return pair;
}

export const wideCards = async (): Promise<Line[]> => compareEach(await startPair(), CARDS);

export const wideList = async (): Promise<Line[]> => compareEach(await withSessions(await startPair()), LIST);

async function startBrowserPage(): Promise<Island> {
  const world = await connectedWorld();
  return { world, page: await openPage(world.hub.link), post: poster(await endpointOf(world)) };
}

export async function widePage(): Promise<Line[]> {
  const load: Prepare =
    async ({ page }) =>
    () =>
      timed(() => page.reload().then(() => page.waitForSelector('.pill .count')));
  const pair = await startPair(startBrowserPage);
  const lines = await compareEach(pair, CARDS);
  lines.push(...(await compareEach(await withSessions(pair), { '100 sessions, loading': load, ...LIST })));
  return lines.map((line) => ({ ...line, what: `Browser page, ${line.what}` }));
}
