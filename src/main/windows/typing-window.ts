import type { Page } from './page-host.ts';

/** It costs a process, so it is kept only while someone may be about to type. */
const IDLE_LIFE_MS = 60_000;

/** The island's twin that can take the keyboard. The two hand the island, drafts and all, back and forth. */
export class TypingWindow {
  /** Set while the twin has the island. */
  active: Page | undefined;
  readonly #open: () => Page;
  readonly #island: () => Page;
  #twin: { readonly page: Page; readonly ready: Promise<void> } | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(open: () => Page, island: () => Page) {
    this.#open = open;
    this.#island = island;
  }

  get page(): Page | undefined {
    return this.#twin?.page;
  }

  /** Loads it ahead of a click: keys pressed while it loads would go to the terminal. */
  warm(): { readonly page: Page; readonly ready: Promise<void> } {
    this.#twin ??= this.#create();
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => (this.active ? this.warm() : this.page?.window.destroy()), IDLE_LIFE_MS);
    return this.#twin;
  }

  async take(view: unknown): Promise<void> {
    const { page, ready } = this.warm();
    await ready;
    if (page.window.isDestroyed()) return;
    this.active = page;
    page.send('adopt', view);
    page.window.show();
    page.window.focus();
  }

  /** Hiding it is what gives the keyboard back to the window that had it. */
  hide(): void {
    if (this.active) return;
    this.page?.send('leave');
    this.page?.window.hide();
  }

  #create(): { page: Page; ready: Promise<void> } {
    const page = this.#open();
    page.window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    page.on('adopted', () => this.active && this.#island().send('leave'));
    page.on('handOver', (view) => this.#giveBack(view));
    page.window.on('closed', () => {
      this.#twin = undefined;
      if (this.active) this.#giveBack({});
    });
    return { page, ready: new Promise((resolve) => page.on('ready', resolve)) };
  }

  #giveBack(view: unknown): void {
    this.active = undefined;
    this.#island().send('adopt', view);
  }
}
