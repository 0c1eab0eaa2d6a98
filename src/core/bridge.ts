/** The whole of what the page may do in the desktop app, and the IPC channels that carry it. */
import type { Undo } from './clock.ts';
import type { ClientMessage, HubMessage } from './contract.ts';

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

export interface ToMain {
  ready: [];
  hub: [message: ClientMessage];
  outline: [outline: Outline];
  pointer: [isOnIsland: boolean];
}

export interface ToPage {
  hub: [message: HubMessage];
  notch: [notch: Size | undefined];
  open: [panel: 'sessions' | 'setup'];
}

export interface Bridge {
  readonly send: { readonly [Channel in keyof ToMain]: (...args: ToMain[Channel]) => void };
  readonly on: { readonly [Channel in keyof ToPage]: (listener: (...args: ToPage[Channel]) => void) => Undo };
}
