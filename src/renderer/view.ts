/** What this page shows, apart from what the hub says. */
import { create } from 'zustand';
import type { Size } from '../core/bridge.ts';
import type { Command } from '../core/commands.ts';
import type { Change } from '../core/contract.ts';
import type { Notice } from '../core/model.ts';
import { errorMessage } from '../core/text.ts';
import { client } from './hub.ts';

export type Panel = 'pill' | 'card' | 'sessions' | 'setup';

interface View {
  readonly panel: Panel;
  readonly notice?: Notice;
  readonly notch?: Size;
}

export const useView = create<View>(() => ({ panel: 'pill' }));

export const open = (panel: Panel): void => useView.setState({ panel });

/** The card when something waits, and otherwise the sessions. */
export const expand = (): void => open(client.state.currentId ? 'card' : 'sessions');

/** Sends a command, and shows why if the hub refuses it. */
export function send(command: Command): void {
  client.call(command).catch((error) => useView.setState({ notice: { tone: 'warning', text: errorMessage(error) } }));
}

function follow(change: Change): void {
  if (change.type === 'notice') useView.setState({ notice: change.notice });
  if (change.type === 'request' && change.request.kind !== 'reply') open('card');
  if (change.type === 'show') expand();
  if (change.type === 'current' && !change.id && useView.getState().panel === 'card') open('pill');
  if (change.type === 'shared' && useView.getState().panel === 'setup' && !needsSetup()) open('pill');
}

export function needsSetup(): boolean {
  const { connections } = client.state;
  return connections.length === 0 || connections.some(({ problem }) => problem);
}

export function followHub(): void {
  let { status } = client;
  client.subscribe((changes) => {
    if (status !== client.status) open(client.state.currentId ? 'card' : needsSetup() ? 'setup' : 'pill');
    status = client.status;
    changes.forEach(follow);
  });
}
