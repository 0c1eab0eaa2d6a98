import type { Connection } from '../../core/model.ts';
import { isObject, type JsonObject } from '../json.ts';
import { isAtLeast, NEWEST_TESTED } from '../version.ts';
import { FORWARDED, hookUrl } from './entries.ts';
import { namesProxy } from './scopes.ts';
import { matchesWildcard } from './wildcard.ts';

export interface WiringFacts {
  readonly isHubRunning: boolean;
  readonly isRelayedByChoice: boolean;
  /** The settings file is a symlink or lies in a git repository, so others may come to read it. */
  readonly isShared: boolean;
  readonly version: string | undefined;
  /** Cay's own environment or a session's names a proxy. */
  readonly hasProxy: boolean;
  /** Every settings file that may apply to a session. */
  readonly settings: readonly JsonObject[];
}

/** The hub's port can move, so only a pattern that admits any port will do. */
function admitsHub(pattern: unknown): boolean {
  return typeof pattern === 'string' && [1, 65_535].every((port) => matchesWildcard(pattern, hookUrl(port)));
}

/** 2.1.281 tunnels even a hook to 127.0.0.1 through the proxy. The first version that does not is unknown. */
const proxyObstacle = (hasProxy: boolean, version: string | undefined): string | undefined =>
  hasProxy && !isAtLeast(version, NEWEST_TESTED)
    ? 'this Claude Code may send HTTP hooks through your proxy'
    : undefined;

/** Why HTTP hooks would not work under one settings file. */
export function obstacleIn(settings: JsonObject, version: string | undefined): string | undefined {
  const { sandbox, allowedHttpHookUrls: urls, httpHookAllowedEnvVars: variables, env } = settings;
  if (isObject(sandbox) && sandbox.enabled === true) return "Claude Code's sandbox blocks HTTP hooks";
  if (Array.isArray(urls) && !urls.some(admitsHub)) return 'allowedHttpHookUrls does not admit Cay';
  if (Array.isArray(variables) && !variables.includes(FORWARDED.entrypoint.variable)) {
    return 'httpHookAllowedEnvVars hides whether a session is headless';
  }
  return proxyObstacle(namesProxy(env), version);
}

function reasonToRelay(facts: WiringFacts): string | undefined {
  if (facts.isRelayedByChoice) return 'you chose it';
  if (facts.isShared) return 'the file is a symlink or in a git repository, so it should hold no token';
  return (
    facts.settings.map((settings) => obstacleIn(settings, facts.version)).find(Boolean) ??
    proxyObstacle(facts.hasProxy, facts.version)
  );
}

/** Cay adapts to the user's settings and never loosens them. */
export function chooseWiring(facts: WiringFacts): Pick<Connection, 'wiring' | 'reason'> {
  const reason = reasonToRelay(facts);
  if (reason) return { wiring: 'relayed', reason };
  return { wiring: facts.isHubRunning ? 'direct' : 'parked' };
}
