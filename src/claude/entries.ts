/** The hook entries that belong in settings.json, and how to know them again. */
import { LONGEST_HOLD_SECONDS } from '../core/hold-policy.ts';
import type { Wiring } from '../core/model.ts';
import { isObject, type JsonObject } from './json.ts';
import { isAtLeast, NEWEST_TESTED, OLDEST_TESTED } from './version.ts';

export const HOOK_PATH = '/hook';
export const TOKEN_HEADER = 'X-Cay-Token';

/** A hook's environment holds Claude Code's own secrets, so only these variables travel, each in a header. */
export const FORWARDED = {
  entrypoint: { variable: 'CLAUDE_CODE_ENTRYPOINT', header: 'X-Cay-Entrypoint', overHttp: true },
  pid: { variable: 'CLAUDE_PID', header: 'X-Cay-Pid', overHttp: false },
} as const;

export type RelayMode = 'start' | 'report' | 'ask';

export interface Entry {
  readonly event: string;
  readonly hook: JsonObject;
}

export interface EntryFacts {
  readonly version: string | undefined;
  readonly isWindows: boolean;
  readonly launcherPath: string;
  readonly port: number;
  readonly token: string;
}

/** A running session takes about a second to see that its hooks have changed. */
export const SETTINGS_PICKUP_MS = 2000;
export const REPORT_TIMEOUT_SECONDS = 3;
/** Long enough for the first session after a power cut to park the hooks and see the change. */
const START_TIMEOUT_SECONDS = 10;
const MARK = 'cay-island';

const BASE_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'Notification',
  'Stop',
  'StopFailure',
  'SessionEnd',
];

/** One unknown event stops Claude Code at a warning, so each is written only from a version seen to know it. */
const LATER_EVENTS = Object.entries({
  PostToolBatch: OLDEST_TESTED,
  SubagentStart: OLDEST_TESTED,
  SubagentStop: OLDEST_TESTED,
  PreCompact: OLDEST_TESTED,
  PostCompact: OLDEST_TESTED,
  Interrupt: NEWEST_TESTED,
});

export const hookUrl = (port: number): string => `http://127.0.0.1:${port}${HOOK_PATH}`;

export const quoteForSh = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** Exits 0 in silence whatever has become of the launcher. */
function relayHook(mode: RelayMode, { isWindows, launcherPath }: EntryFacts): JsonObject {
  if (isWindows) {
    const args = ['/d', '/c', 'call', launcherPath, mode, '2>nul', '&', 'exit', '0', '&', 'rem', MARK];
    return { type: 'command', command: String.raw`C:\Windows\System32\cmd.exe`, args };
  }
  // Not the exec form: a Claude Code that ignored `args` would feed the payload to a shell as its script.
  return { type: 'command', command: `/bin/sh ${quoteForSh(launcherPath)} ${mode} 2>/dev/null || true # ${MARK}` };
}

function httpHook({ port, token }: EntryFacts): JsonObject {
  const forwarded = Object.values(FORWARDED).filter(({ overHttp }) => overHttp);
  return {
    type: 'http',
    url: hookUrl(port),
    headers: {
      [TOKEN_HEADER]: token,
      ...Object.fromEntries(forwarded.map(({ header, variable }) => [header, `$${variable}`])),
    },
    allowedEnvVars: forwarded.map(({ variable }) => variable),
  };
}

export function entriesFor(wiring: Wiring, facts: EntryFacts): Entry[] {
  const later = LATER_EVENTS.filter(([, since]) => isAtLeast(facts.version, since)).map(([event]) => event);
  return [...BASE_EVENTS, ...later].flatMap((event): Entry[] => {
    // Claude Code skips SessionStart over HTTP.
    if (event === 'SessionStart')
      return [{ event, hook: { ...relayHook('start', facts), timeout: START_TIMEOUT_SECONDS } }];
    if (wiring === 'parked') return [];
    const isAsk = event === 'PermissionRequest';
    const hook = wiring === 'direct' ? httpHook(facts) : relayHook(isAsk ? 'ask' : 'report', facts);
    return [{ event, hook: { ...hook, timeout: isAsk ? LONGEST_HOLD_SECONDS : REPORT_TIMEOUT_SECONDS } }];
  });
}

export function isCayHook(hook: unknown): hook is JsonObject {
  if (!isObject(hook)) return false;
  if (hook.type === 'http') return isObject(hook.headers) && TOKEN_HEADER in hook.headers;
  if (Array.isArray(hook.args)) return hook.args.at(-2) === 'rem' && hook.args.at(-1) === MARK;
  return typeof hook.command === 'string' && hook.command.endsWith(` # ${MARK}`);
}

export function cayEntriesIn({ hooks }: JsonObject): Entry[] {
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    listOf(groups)
      .flatMap((group) => listOf(isObject(group) && group.hooks))
      .filter(isCayHook)
      .map((hook) => ({ event, hook })),
  );
}

/** As the value of `hooks`: one group for each entry. */
export function groupByEvent(entries: readonly Entry[]): Map<string, JsonObject[]> {
  const groups = new Map<string, JsonObject[]>();
  for (const { event, hook } of entries) groups.set(event, [...(groups.get(event) ?? []), { hooks: [hook] }]);
  return groups;
}

/** Whatever the order of entries or of keys, which Claude Code changes when it writes the file. */
export function areSameEntries(a: readonly Entry[], b: readonly Entry[]): boolean {
  const sortKeys = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1))) : value;
  const canonical = (entries: readonly Entry[]): string =>
    entries
      .map((entry) => JSON.stringify(entry, sortKeys))
      .sort()
      .join();
  return canonical(a) === canonical(b);
}
