/** The page's link to the hub, and the hub's state as a store. */
import { create } from 'zustand';
import { Client, type LinkStatus } from '../core/client.ts';
import { CLIENT_PATH, KEY_PATH, type State, SUBPROTOCOL, TICKET_HEADER } from '../core/contract.ts';
import { desktop, role } from './desktop.ts';

const NEW_LINK = 'Run `cay serve` for a new link.';

let socket: WebSocket | undefined;

export const client = new Client((message) =>
  desktop ? desktop.send.hub(message) : socket?.send(JSON.stringify(message)),
);

export const useHub = create<State & { readonly status: LinkStatus }>(() => ({
  ...client.state,
  status: client.status,
}));

/** Trades the link's one-time ticket for a key, which this tab keeps across reloads. */
async function browserKey(): Promise<string | null> {
  const ticket = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  const response = ticket ? await fetch(KEY_PATH, { method: 'POST', headers: { [TICKET_HEADER]: ticket } }) : undefined;
  if (response?.ok) sessionStorage.setItem('key', await response.text());
  return sessionStorage.getItem('key');
}

async function linkBySocket(): Promise<void> {
  addEventListener('hashchange', () => location.reload()); // a new link pasted over the old one
  const key = await browserKey().catch(() => null);
  if (!key) return client.drop(`This link has been used or has expired. ${NEW_LINK}`);
  socket = new WebSocket(`ws://${location.host}${CLIENT_PATH}`, [SUBPROTOCOL, key]);
  socket.addEventListener('message', ({ data }) => client.receive(JSON.parse(data)));
  socket.addEventListener('close', () => client.drop(`Cay has stopped. ${NEW_LINK}`));
}

let toldPresence = false;

function tellPresence(): void {
  // The desktop island is always in view, though its window is hidden until the first paint.
  const isInView = role === 'browser' ? !document.hidden : role === 'island' || role === 'fixed';
  const canAnswer = client.status.type === 'online' && isInView && client.state.preferences.quietUntil === null;
  if (canAnswer !== toldPresence) client.call({ type: 'presence', canAnswer }).catch(() => {});
  toldPresence = canAnswer;
}

export function linkToHub(): void {
  client.subscribe(() => {
    tellPresence();
    useHub.setState({ ...client.state, status: client.status });
  });
  document.addEventListener('visibilitychange', tellPresence);
  if (!desktop) return void linkBySocket();
  desktop.on.hub((json) => client.receive(JSON.parse(json)));
  desktop.send.ready();
}
