import { isBlocking } from '../attention.ts';
import type { Change, State } from '../contract.ts';
import type { Request, SessionState } from '../model.ts';

export type Cue = 'ask' | 'done' | 'failed';

const STATE_CUES: Partial<Record<SessionState, Cue>> = { waiting: 'ask', done: 'done', failed: 'failed' };

/** The request that a change brings to the person's attention: one that has arrived, or is no longer hushed. */
export function announcedBy(change: Change, { requests }: State): Request | undefined {
  if (change.type === 'unhushed') return requests.find(({ id }) => id === change.id);
  return change.type === 'request' && !change.request.isHushed ? change.request : undefined;
}

/** The sound for a change, given the states on either side of it. */
export function cueFor(change: Change, before: State, after: State): Cue | undefined {
  const request = announcedBy(change, after);
  const id = change.type === 'session' ? change.session.id : request?.sessionId;
  const session = after.sessions.find((other) => other.id === id);
  const { sounds, quietUntil, mutedProjects } = after.preferences;
  if (!session || !sounds || quietUntil !== null || mutedProjects.includes(session.project)) return undefined;
  if (session.host === 'headless') return undefined;
  if (request) return isBlocking(request) ? 'ask' : undefined;

  const isNew = before.sessions.find((other) => other.id === id)?.state !== session.state;
  const hasCard = after.requests.some((other) => other.sessionId === id && isBlocking(other));
  return isNew && !hasCard ? STATE_CUES[session.state] : undefined;
}
