/** Puts the desktop's parts together around a running hub, and keeps them in step with the preferences. */

import { app, powerMonitor, screen } from 'electron';
import { Client } from '../core/client.ts';
import type { Command } from '../core/commands.ts';
import type { Preferences } from '../core/preferences.ts';
import { errorMessage } from '../core/text.ts';
import type { Hub } from '../hub/hub.ts';
import type { Environment } from '../hub/machine/environment.ts';
import { isPackaged } from '../hub/machine/installation.ts';
import { registerHotkeys } from './hotkeys.ts';
import { installCommand, refreshCommand } from './install-command.ts';
import { installPlugin } from './install-plugin.ts';
import { setStartAtLogin } from './login-item.ts';
import { followScreenLock } from './screen-lock.ts';
import { showTray } from './tray.ts';
import type { TrayActions } from './tray-menu.ts';
import { Island } from './windows/island.ts';
import { settingsWindow } from './windows/settings-window.ts';
import { windowSystemOf } from './windows/window-system.ts';

/** Displays change in bursts. */
const DISPLAYS_SETTLE_MS = 300;

export function startDesktop(hub: Hub, environment: Environment): void {
  const { store } = hub;
  const system = windowSystemOf(process.platform, process.env, app.commandLine.getSwitchValue('ozone-platform'));
  const openSettings = settingsWindow(hub, environment.dist);
  const island = new Island({ hub, system, dist: environment.dist, openSettings });
  const warn = (error: unknown): void => store.notify({ tone: 'warning', text: errorMessage(error) });
  const inform = (text: string): void => store.notify({ tone: 'info', text });

  let hotkeyProblems = {};
  function shareFacts(): void {
    const displays = screen.getAllDisplays().map(({ id, label, size }, index) => ({
      id: String(id),
      label: label || `Display ${index + 1} (${size.width} × ${size.height})`,
    }));
    store.share({ desktop: { displays, hotkeyProblems } });
  }

  let applied: Preferences | undefined;
  function applyPreferences(): void {
    const [before, now] = [applied, store.shared.preferences];
    if (before === now) return;
    applied = now;
    void island.place();
    // The demo runs from a folder that is about to go.
    if (now.startAtLogin !== (before?.startAtLogin ?? false) && !environment.variables.CAY_DEMO) {
      setStartAtLogin(now.startAtLogin, environment).catch(warn);
    }
    if (JSON.stringify(now.hotkeys) === JSON.stringify(before?.hotkeys)) return;
    hotkeyProblems = registerHotkeys(now.hotkeys, (action) => island.send('hotkey', action));
    shareFacts();
  }

  let settling: NodeJS.Timeout | undefined;
  function displaysChanged(): void {
    clearTimeout(settling);
    settling = setTimeout(() => void island.place().then(shareFacts), DISPLAYS_SETTLE_MS);
  }
  screen
    .on('display-added', displaysChanged)
    .on('display-removed', displaysChanged)
    .on('display-metrics-changed', displaysChanged);
  powerMonitor.on('resume', displaysChanged);
  followScreenLock(store);
  app.on('activate', () => store.show());

  const client: Client = new Client((message) => peer.receive(message));
  const peer = hub.attach('island', (message) => client.receive(message));
  const send = (command: Command): void => void client.call(command).catch(warn);
  client.subscribe((changes) => {
    queueMicrotask(applyPreferences); // not from inside the store's own sending
    if (changes.some(({ type }) => type === 'request' || type === 'show')) island.followPointer();
  });
  applyPreferences();
  if (isPackaged(environment)) refreshCommand(environment).catch(warn);
  const actions: TrayActions = {
    show: () => store.show(),
    connect: () => island.send('openSetup'),
    disconnect: () => send({ type: 'disconnect' }),
    quietUntil: (quietUntil) => send({ type: 'prefer', changes: { quietUntil } }),
    openSettings,
    installPlugin: () => void installPlugin(environment).then(inform, warn),
    installCommand: isPackaged(environment) ? () => void installCommand(environment).then(inform, warn) : undefined,
    quit: () => app.quit(),
  };
  // The page loads through this thread, so the tray waits its turn.
  island.whenFirstShown(() => {
    showTray(client, actions);
    hub.warnings.forEach(warn);
  });
}
