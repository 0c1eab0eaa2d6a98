import { isBlocking } from './attention.ts';
import type { Change, State } from './contract.ts';
import type { SessionState } from './model.ts';

export type Cue = 'ask' | 'done' | 'failed';

const STATE_CUES: Partial<Record<SessionState, Cue>> = { waiting: 'ask', done: 'done', failed: 'failed' };

/** The sound for a change, given the states on either side of it. */
export function cueFor(change: Change, before: State, after: State): Cue | undefined {
  if (change.type !== 'session' && change.type !== 'request') return undefined;
  const id = change.type === 'session' ? change.session.id : change.request.sessionId;
  const session = after.sessions.find((other) => other.id === id);
  const { sounds, quietUntil, mutedProjects } = after.preferences;
  if (!session || !sounds || quietUntil !== null || mutedProjects.includes(session.project)) return undefined;
  if (session.host === 'headless') return undefined;
  if (change.type === 'request') return isBlocking(change.request) ? 'ask' : undefined;

  const isNew = before.sessions.find((other) => other.id === id)?.state !== session.state;
  const hasCard = after.requests.some((request) => request.sessionId === id && isBlocking(request));
  return isNew && !hasCard ? STATE_CUES[session.state] : undefined;
}
