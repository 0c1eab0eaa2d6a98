/** What calls for a person, and in what order. */
import { type State } from './contract.ts';
import type { Request, Session } from './model.ts';
import { offerOf } from './offers.ts';

/** The agent can do nothing until it is answered. A turn that has ended can wait. */
export const isBlocking = ({ kind }: Request): boolean => kind !== 'reply';

/** A plain finish can be replied to, but asks for nothing. */
export const asksSomething = (request: Request): boolean =>
  isBlocking(request) || Boolean(offerOf(request, 'reply')?.quick.length);

const RANKS: Record<Request['kind'], number> = { permission: 0, question: 0, plan: 0, deferred: 1, reply: 2 };

export const outranks = (a: Request, b: Request): boolean => RANKS[a.kind] < RANKS[b.kind];

/** The requests to page through: blocking ones first, and oldest first within each rank. */
export function inTurn(requests: readonly Request[]): Request[] {
  return requests.filter(asksSomething).sort((a, b) => RANKS[a.kind] - RANKS[b.kind]);
}

/** The request `steps` places from the one with this id, going round. */
export function neighbour(requests: readonly Request[], id: string | null, steps: number): Request | undefined {
  const queue = inTurn(requests);
  const index = queue.findIndex((request) => request.id === id);
  return index < 0 ? queue[0] : queue.at((index + steps) % queue.length);
}

export const waitingCount = ({ requests }: State): number => requests.filter(isBlocking).length;

export const currentRequest = ({ requests, currentId }: State): Request | undefined =>
  requests.find(({ id }) => id === currentId);

/** In the middle of a turn. */
export const isAtWork = ({ state }: Session): boolean => state === 'working' || state === 'waiting';

export const needsSetup = ({ connections }: State): boolean =>
  connections.length === 0 || connections.some(({ problem }) => problem);
