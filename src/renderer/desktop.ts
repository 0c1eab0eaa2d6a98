import type { Bridge, Role } from '../core/bridge.ts';

declare global {
  interface Window {
    readonly cay?: Bridge;
  }
}

/** Undefined in a browser. */
export const desktop = window.cay;

export const role = desktop ? (location.search.slice(1) as Role) : 'browser';

export const isMac = navigator.userAgent.includes('Macintosh');
