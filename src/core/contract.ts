/** The messages between the hub and every client: a snapshot, then changes, and a reply to each command. */
import type { Command } from './commands.ts';
import type { Connection, Notice, Request, Session, Settlement } from './model.ts';

export const CONTRACT_VERSION = 1;

/** Where clients open their WebSocket, and where the browser page trades its ticket for a key. */
export const CLIENT_PATH = '/client';
export const KEY_PATH = '/key';
export const TICKET_HEADER = 'x-cay-ticket';
export const SUBPROTOCOL = 'cay';

export interface State {
  readonly sessions: readonly Session[];
  /** Oldest first. */
  readonly requests: readonly Request[];
  readonly currentId: string | null;
  readonly connections: readonly Connection[];
}

export type Change =
  | { readonly type: 'session'; readonly session: Session }
  | { readonly type: 'sessionEnded'; readonly id: string }
  | { readonly type: 'request'; readonly request: Request }
  | ({ readonly type: 'settled' } & Settlement)
  | { readonly type: 'current'; readonly id: string | null }
  | { readonly type: 'connections'; readonly connections: readonly Connection[] }
  | { readonly type: 'notice'; readonly notice: Notice };

export type HubMessage =
  | { readonly type: 'snapshot'; readonly version: number; readonly state: State }
  | { readonly type: 'changes'; readonly changes: readonly Change[] }
  | { readonly type: 'result'; readonly call: number; readonly value?: unknown }
  | { readonly type: 'error'; readonly call: number; readonly message: string };

export interface ClientMessage {
  readonly call: number;
  readonly command: Command;
}

/** A button that answers does nothing until this long after what it shows has changed. */
export const ARMING_MS = 400;

export const EMPTY_STATE: State = { sessions: [], requests: [], currentId: null, connections: [] };

function upsert<Item extends { readonly id: string }>(items: readonly Item[], item: Item): readonly Item[] {
  return items.some(({ id }) => id === item.id)
    ? items.map((old) => (old.id === item.id ? item : old))
    : [...items, item];
}

export function applyChange(state: State, change: Change): State {
  switch (change.type) {
    case 'session':
      return { ...state, sessions: upsert(state.sessions, change.session) };
    case 'sessionEnded':
      return { ...state, sessions: state.sessions.filter(({ id }) => id !== change.id) };
    case 'request':
      return { ...state, requests: upsert(state.requests, change.request) };
    case 'settled':
      return { ...state, requests: state.requests.filter(({ id }) => id !== change.id) };
    case 'current':
      return { ...state, currentId: change.id };
    case 'connections':
      return { ...state, connections: change.connections };
    default:
      return state;
  }
}
