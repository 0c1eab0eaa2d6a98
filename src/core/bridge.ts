/** The whole of what the page may do in the desktop app, and the IPC channels that carry it. */

import type { Undo } from './clock.ts';
import type { ClientMessage } from './contract.ts';
import type { HotkeyAction } from './preferences.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The island's outline in its window. Outside it, clicks go to the window beneath. */
export interface Outline extends Size {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** What a window is for. `fixed` is an island that takes the keyboard by itself, as on Wayland. */
export type Role = 'island' | 'typing' | 'fixed' | 'settings';

export interface ToMain {
  ready: [];
  hub: [message: ClientMessage];
  outline: [outline: Outline];
  pointer: [isOnIsland: boolean];
  /** Moves the island, with this view of it, to the window that can take the keyboard, or back from there. */
  handOver: [view: unknown];
  adopted: [];
  openSettings: [];
  openLink: [url: string];
  copy: [text: string];
}

export interface ToPage {
  /** A HubMessage as JSON: the context bridge copies a large object far more slowly than a string. */
  hub: [json: string];
  notch: [notch: Size | undefined];
  openSetup: [];
  hotkey: [action: HotkeyAction];
  adopt: [view: unknown];
  /** The other window has the island now. */
  leave: [];
  /** The page's own blur event also fires when Tab goes round. */
  blur: [];
}

export interface Bridge {
  readonly send: { readonly [Channel in keyof ToMain]: (...args: ToMain[Channel]) => void };
  readonly on: { readonly [Channel in keyof ToPage]: (listener: (...args: ToPage[Channel]) => void) => Undo };
}
