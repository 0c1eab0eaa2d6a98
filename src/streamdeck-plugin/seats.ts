import type { State } from '../core/contract.ts';

export type Seats = readonly (string | undefined)[];

/**
 * Gives each session a place. One that is on a key never moves; the others take the first free place, so a session
 * beyond the last key steps in when one is vacated. Scripts come and go, and have a place only while they ask.
 */
export function seat(before: Seats, { sessions, requests }: State, keyCount: number): Seats {
  const asking = new Set(requests.map(({ sessionId }) => sessionId));
  const live = new Set(sessions.filter(({ id, host }) => host !== 'headless' || asking.has(id)).map(({ id }) => id));
  const kept = before.slice(0, keyCount).map((id) => (id !== undefined && live.delete(id) ? id : undefined));
  const newcomers = live.values();
  return [...kept.map((id) => id ?? newcomers.next().value), ...newcomers];
}
