import type { MenuItemConstructorOptions } from 'electron';
import { needsSetup, waitingCount } from '../core/attention.ts';
import type { State } from '../core/contract.ts';
import { QUIET_SPANS, quietEnd } from '../core/preferences.ts';

export interface TrayActions {
  readonly show: () => void;
  readonly connect: () => void;
  readonly disconnect: () => void;
  readonly quietUntil: (time: number | null) => void;
  readonly openSettings: () => void;
  readonly installPlugin: () => void;
  /** Absent outside a packaged app, where npm provides the command. */
  readonly installCommand?: () => void;
  readonly quit: () => void;
}

export const waitingWords = (count: number): string => (count === 0 ? 'Nothing waiting' : `${count} waiting`);

function quietItem({ preferences }: State, { quietUntil }: TrayActions): MenuItemConstructorOptions {
  if (preferences.quietUntil !== null) return { label: 'Turn off Do Not Disturb', click: () => quietUntil(null) };
  const submenu = QUIET_SPANS.map(([label, milliseconds]) => ({
    label,
    click: () => quietUntil(quietEnd(Date.now(), milliseconds)),
  }));
  return { label: 'Do Not Disturb', submenu };
}

export function trayMenu(state: State, actions: TrayActions): MenuItemConstructorOptions[] {
  return [
    { label: waitingWords(waitingCount(state)), enabled: false },
    { label: 'Show the island', click: actions.show },
    quietItem(state, actions),
    { label: 'Settings…', click: actions.openSettings },
    { type: 'separator' },
    ...(needsSetup(state) ? [{ label: 'Connect to Claude Code…', click: actions.connect }] : []),
    ...(state.connections.length > 0 ? [{ label: 'Disconnect from Claude Code', click: actions.disconnect }] : []),
    { type: 'separator' },
    { label: 'Install Stream Deck plugin', click: actions.installPlugin },
    ...(actions.installCommand ? [{ label: 'Install the cay command', click: actions.installCommand }] : []),
    { label: 'Quit Cay', click: actions.quit },
  ];
}
