import { once } from 'node:events';
import { type Display, type Rectangle, screen } from 'electron';
import type { Role, Size, ToPage } from '../../core/bridge.ts';
import type { Hub } from '../../hub/hub.ts';
import { chooseDisplay, stageBounds } from './geometry.ts';
import { measureNotch, notchOf } from './notch.ts';
import { openOverlay } from './overlay.ts';
import type { Page } from './page-host.ts';
import { TypingWindow } from './typing-window.ts';
import { type IslandRecipe, islandRecipe, typingRecipe } from './window-options.ts';
import type { WindowSystem } from './window-system.ts';

export interface IslandParts {
  readonly hub: Hub;
  readonly system: WindowSystem;
  readonly dist: string;
  readonly openSettings: () => void;
}

/** So that a page which crashes as it loads cannot spin. */
const REOPEN_MS = 300;

/** The floating window. The hub holds the cards, so after a crash a new window shows the same ones. */
export class Island {
  readonly #parts: IslandParts;
  readonly #typing: TypingWindow;
  #page: Page;
  #display: Display;
  #notch: Size | undefined;
  #isUnderPointer = false;

  constructor(parts: IslandParts) {
    this.#parts = parts;
    this.#display = this.#chooseDisplay();
    this.#typing = new TypingWindow(
      () => this.#open('typing', typingRecipe(parts.system)),
      () => this.#page,
    );
    this.#page = this.#create();
  }

  whenFirstShown(run: () => void): void {
    const { window } = this.#page;
    // A page that crashes as it loads is never shown.
    void Promise.race([once(window, 'show'), once(window, 'closed')]).then(run);
  }

  /** Sends to whichever window has the island. */
  send<Channel extends keyof ToPage>(channel: Channel, ...args: ToPage[Channel]): void {
    (this.#typing.active ?? this.#page).send(channel, ...args);
  }

  /** Moves to the pointer's display when that is wanted. Called as a request arrives, so nothing polls. */
  followPointer(): void {
    if (!this.#isUnderPointer && !this.#typing.active && this.#chooseDisplay().id !== this.#display.id)
      void this.place();
  }

  async place(): Promise<void> {
    const { system, hub } = this.#parts;
    const { position, hideFromScreenSharing } = hub.store.shared.preferences;
    const display = this.#chooseDisplay();
    this.#notch = system === 'macos' && position === 0 ? notchOf(display, await measureNotch()) : undefined;
    this.#display = display;
    for (const page of [this.#page, this.#typing.page]) {
      if (!page || page.window.isDestroyed()) continue;
      if (system !== 'wayland') page.window.setBounds(this.#bounds());
      page.window.setContentProtection(hideFromScreenSharing);
      page.send('notch', this.#notch);
    }
  }

  #chooseDisplay(): Display {
    const underPointer = (): Display => screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
    return chooseDisplay(
      this.#parts.hub.store.shared.preferences.display,
      screen.getAllDisplays(),
      screen.getPrimaryDisplay(),
      underPointer,
    );
  }

  #bounds(): Rectangle {
    return stageBounds(this.#display, this.#notch, this.#parts.hub.store.shared.preferences.position);
  }

  #open(role: Role, recipe: IslandRecipe): Page {
    const page = openOverlay(this.#parts.hub, this.#parts.dist, role, recipe, this.#bounds());
    page.on('ready', () => {
      page.send('notch', this.#notch); // measuring it again takes a while
      void this.place();
    });
    page.on('openSettings', this.#parts.openSettings);
    return page;
  }

  #create(): Page {
    const recipe = islandRecipe(this.#parts.system);
    const page = this.#open(recipe.options.focusable ? 'fixed' : 'island', recipe);
    const { window } = page;
    // Never show(): that takes the keyboard.
    const reveal = (): void => {
      if (window.isDestroyed()) return;
      if (!window.isVisible()) window.showInactive();
      else if (recipe.level) window.moveTop();
    };
    page.on('outline', reveal);
    // The first outline needs a frame, and a hidden window is not promised one.
    page.on('ready', () => setTimeout(reveal, REOPEN_MS));
    page.on('pointer', (isOnIsland) => {
      this.#isUnderPointer = isOnIsland;
      if (isOnIsland && !recipe.options.focusable && this.#parts.hub.store.snapshot().requests.length > 0)
        this.#typing.warm();
    });
    page.on('handOver', (view) => (recipe.options.focusable ? window.focus() : void this.#typing.take(view)));
    page.on('adopted', () => this.#typing.hide());
    window.on('closed', () => setTimeout(() => (this.#page = this.#create()), REOPEN_MS));
    return page;
  }
}
