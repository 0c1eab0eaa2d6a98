import { join } from 'node:path';
import { BrowserWindow, screen } from 'electron';
import type { Size, ToPage } from '../core/bridge.ts';
import type { Hub } from '../hub/hub.ts';
import { clickThrough } from './click-through.ts';
import { stageBounds } from './geometry.ts';
import { measureNotch, notchOf } from './notch.ts';
import { Page } from './page-host.ts';
import { islandRecipe, safePreferences } from './window-options.ts';
import type { WindowSystem } from './window-system.ts';

/** Long enough that a page which crashes as it loads cannot spin, and that a burst of display events is one. */
const SETTLE_MS = 300;

/** The floating window. It holds no state, so after a crash a new one shows the same cards. */
export class Island {
  readonly #hub: Hub;
  readonly #system: WindowSystem;
  readonly #dist: string;
  #page: Page;
  #notch: Size | undefined;

  constructor(hub: Hub, system: WindowSystem, dist: string) {
    this.#hub = hub;
    this.#system = system;
    this.#dist = dist;
    this.#page = this.#create();

    let settling: NodeJS.Timeout | undefined;
    const placeSoon = (): void => {
      clearTimeout(settling);
      settling = setTimeout(() => void this.#place(), SETTLE_MS);
    };
    screen.on('display-added', placeSoon).on('display-removed', placeSoon).on('display-metrics-changed', placeSoon);
  }

  open(...panel: ToPage['open']): void {
    this.#page.send('open', ...panel);
  }

  #create(): Page {
    const recipe = islandRecipe(this.#system);
    const window = new BrowserWindow({
      ...recipe.options,
      ...stageBounds(screen.getPrimaryDisplay(), this.#notch),
      webPreferences: safePreferences(join(this.#dist, 'preload.cjs')),
    });
    if (recipe.level) window.setAlwaysOnTop(true, recipe.level);

    const page = new Page(window, this.#hub, 'island');
    const clicks = clickThrough(window, recipe.clickThrough);
    page.on('ready', () => void this.#place());
    page.on('pointer', (isOnIsland) => clicks.pointer(isOnIsland));
    page.on('outline', (outline) => {
      clicks.outline(outline);
      // Never show(): that takes the keyboard.
      if (!window.isVisible()) window.showInactive();
      else if (recipe.level) window.moveTop();
    });

    window.webContents.on('render-process-gone', () => window.destroy());
    window.on('unresponsive', () => window.webContents.forcefullyCrashRenderer());
    window.on('closed', () => setTimeout(() => (this.#page = this.#create()), SETTLE_MS));
    return page;
  }

  async #place(): Promise<void> {
    const display = screen.getPrimaryDisplay();
    this.#notch = this.#system === 'macos' ? notchOf(display, await measureNotch()) : undefined;
    if (this.#page.window.isDestroyed() || this.#system === 'wayland') return;
    this.#page.window.setBounds(stageBounds(display, this.#notch));
    this.#page.send('notch', this.#notch);
  }
}
