import type { Connection } from '../core/model.ts';
import { FORWARDED, hookUrl } from './entries.ts';
import { isObject, type JsonObject } from './json.ts';

export interface WiringFacts {
  readonly isHubRunning: boolean;
  readonly isRelayedByChoice: boolean;
  /** The settings file is a symlink or lies in a git repository, so others may come to read it. */
  readonly isShared: boolean;
  /** Every settings file that may apply to a session. */
  readonly settings: readonly JsonObject[];
}

function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return text.slice(position).endsWith(last);
}

/** The hub's port can move, so only a pattern that admits any port will do. */
function admitsHub(pattern: unknown): boolean {
  return typeof pattern === 'string' && [1, 65_535].every((port) => matchesWildcard(pattern, hookUrl(port)));
}

function obstacleIn({
  sandbox,
  allowedHttpHookUrls: urls,
  httpHookAllowedEnvVars: variables,
}: JsonObject): string | undefined {
  if (isObject(sandbox) && sandbox.enabled === true) return "Claude Code's sandbox blocks HTTP hooks";
  if (Array.isArray(urls) && !urls.some(admitsHub)) return 'allowedHttpHookUrls does not admit Cay';
  if (Array.isArray(variables) && !variables.includes(FORWARDED.entrypoint.variable)) {
    return 'httpHookAllowedEnvVars hides whether a session is headless';
  }
  return undefined;
}

function reasonToRelay(facts: WiringFacts): string | undefined {
  if (facts.isRelayedByChoice) return 'you chose it';
  if (facts.isShared) return 'the file is a symlink or in a git repository, so it should hold no token';
  return facts.settings.map(obstacleIn).find(Boolean);
}

/** Cay adapts to the user's settings and never loosens them. */
export function chooseWiring(facts: WiringFacts): Pick<Connection, 'wiring' | 'reason'> {
  const reason = reasonToRelay(facts);
  if (reason) return { wiring: 'relayed', reason };
  return { wiring: facts.isHubRunning ? 'direct' : 'parked' };
}
