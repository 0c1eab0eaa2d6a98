import type { MenuItemConstructorOptions } from 'electron';
import type { State } from '../core/contract.ts';

export interface TrayActions {
  readonly show: () => void;
  readonly connect: () => void;
  readonly disconnect: () => void;
  readonly quit: () => void;
}

export const waitingWords = (count: number): string => (count === 0 ? 'Nothing waiting' : `${count} waiting`);

export function trayMenu({ requests, connections }: State, actions: TrayActions): MenuItemConstructorOptions[] {
  const needsConnect = connections.length === 0 || connections.some(({ problem }) => problem);
  return [
    { label: waitingWords(requests.length), enabled: false },
    { label: 'Show the island', click: actions.show },
    { type: 'separator' },
    ...(needsConnect ? [{ label: 'Connect to Claude Code…', click: actions.connect }] : []),
    ...(connections.length > 0 ? [{ label: 'Disconnect from Claude Code', click: actions.disconnect }] : []),
    { type: 'separator' },
    { label: 'Quit Cay', click: actions.quit },
  ];
}
