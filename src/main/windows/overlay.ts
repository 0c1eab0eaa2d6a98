import { join } from 'node:path';
import { BrowserWindow, type Rectangle } from 'electron';
import type { Role } from '../../core/bridge.ts';
import type { Hub } from '../../hub/hub.ts';
import { clickThrough } from './click-through.ts';
import { Page } from './page-host.ts';
import { type IslandRecipe, safePreferences } from './window-options.ts';

/** A hidden, transparent window for the island, which lets clicks beside the island through. */
export function openOverlay(hub: Hub, dist: string, role: Role, recipe: IslandRecipe, bounds: Rectangle): Page {
  const window = new BrowserWindow({
    ...recipe.options,
    ...bounds,
    webPreferences: safePreferences(join(dist, 'preload.cjs')),
  });
  if (recipe.level) window.setAlwaysOnTop(true, recipe.level);
  window.on('unresponsive', () => window.webContents.forcefullyCrashRenderer());

  window.on('close', (event) => event.preventDefault()); // only Cay ends it, by destroying it

  const page = new Page(window, hub, role);
  const clicks = clickThrough(window, recipe.clickThrough);
  clicks.outline({ x: 0, y: 0, width: 0, height: 0, radius: 0 });
  page.on('pointer', (isOnIsland) => clicks.pointer(isOnIsland));
  page.on('outline', (outline) => clicks.outline(outline));
  window.on('blur', () => page.send('blur'));
  return page;
}
