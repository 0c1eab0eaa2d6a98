import pTimeout from 'p-timeout';
import type { Origin } from '../../core/events.ts';
import type { Environment } from '../machine/environment.ts';
import type { Clues, SessionTracker } from '../sessions/tracker.ts';
import type { LiveConnections } from './live-connections.ts';
import { projectPaths } from './scopes.ts';

/** Within the time that the relay gives the hub. */
const PATIENCE_MS = 1500;

/** Suits the hooks to a new session. Resolves with whether it should wait to see them change. Never rejects. */
export type Welcome = (origin: Origin, clues: Clues, hasProxy: boolean) => Promise<boolean>;

export function welcomeWith(environment: Environment, connections: LiveConnections, tracker: SessionTracker): Welcome {
  const welcome: Welcome = async ({ sessionId, cwd }, { configFolder }, hasProxy) => {
    const [projectFiles, status] = await Promise.all([projectPaths(environment, cwd), tracker.status(sessionId)]);
    return connections.suit({ configFolder, projectFiles, version: status?.version, hasProxy });
  };
  return (...facts) =>
    pTimeout(welcome(...facts), { milliseconds: PATIENCE_MS, fallback: () => true }).catch(() => false);
}
