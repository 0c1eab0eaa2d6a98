import { button, openPage } from './browser.ts';
import { startTui } from './claude.ts';
import { connectedWorld } from './world.ts';

/** The island's page on a running hub. */
export async function openIsland(options = {}) {
  const world = await connectedWorld(options);
  const page = await openPage(world.hub.link);
  await page.locator('.pill').waitFor();
  return {
    world,
    page,
    card: page.getByLabel('Request', { exact: true }),
    press: (name) => button(page, name).click(),
  };
}

/** The same, with a real session that has been given its prompt. */
export async function islandWithSession(steps, { args = [], ...options } = {}) {
  const island = await openIsland({ ...options, scripts: { go: steps, ...options.scripts } });
  const tui = await startTui(island.world, { args });
  await tui.submit('Go [[go]]');
  return { ...island, tui };
}

/** A waiter, as the relay would post it at the end of a turn. */
export const WAITER = { 'x-cay-mode': 'wait' };
