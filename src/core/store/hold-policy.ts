import type { Host } from '../model.ts';

export interface HoldTerms {
  readonly milliseconds?: number;
  /** The hold may hide the agent's own dialog, so it lasts only while a surface can answer. */
  readonly needsSurface: boolean;
}

/** The hook's own timeout. The hub lets go a minute sooner. */
export const LONGEST_HOLD_SECONDS = 86_400;

/** How long a request may be held; undefined when it must not be held at all. */
export function holdTerms(host: Host, isSubagent: boolean): HoldTerms | undefined {
  if (host === 'headless') return undefined;
  if (host === 'editor' || isSubagent) return { milliseconds: 5 * 60_000, needsSurface: true };
  return { milliseconds: (LONGEST_HOLD_SECONDS - 60) * 1000, needsSurface: false };
}

/** For a deferred call, which keeps nothing waiting. */
export const UNTIL_ANSWERED: HoldTerms = { needsSurface: false };
