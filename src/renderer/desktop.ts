import type { Bridge } from '../core/bridge.ts';

declare global {
  interface Window {
    readonly cay?: Bridge;
  }
}

/** Undefined in a browser. */
export const desktop = window.cay;
