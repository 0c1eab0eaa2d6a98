import { setFlagsFromString } from 'node:v8';
import { app } from 'electron';

/** Chromium's defaults suit a browser. Must run before the app is ready. */
export function trimChromium(): void {
  // The first sound would otherwise start a process that stays for the rest of the day.
  app.commandLine.appendSwitch('disable-features', 'AudioServiceOutOfProcess,SpareRendererForSitePerProcess');
  // Cay's pages use no network, so that service needs no process of its own.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess,NetworkServiceInProcess2');
  // The page and the hub make a steady trickle of garbage, and V8 would grow its heap to suit a flood.
  app.commandLine.appendSwitch('js-flags', '--optimize-for-size --max-semi-space-size=1 --expose-gc');
  setFlagsFromString('--optimize-for-size');
  setFlagsFromString('--semi-space-growth-factor=1');
}
