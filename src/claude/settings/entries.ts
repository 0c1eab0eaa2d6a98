/** The hook entries that belong in settings.json, and how to know them again. */

import type { Wiring } from '../../core/model.ts';
import { LONGEST_HOLD_SECONDS } from '../../core/store/hold-policy.ts';
import { isObject, type JsonObject, listOf } from '../json.ts';
import { isAtLeast, NEWEST_TESTED, OLDEST_TESTED } from '../version.ts';
import { isRelayCommand, type Launcher, ownCommandIn, relayHook, statusLineCommand } from './relay-commands.ts';

export const HOOK_PATH = '/hook';
export const TOKEN_HEADER = 'X-Cay-Token';
/** Sent by the relay, for which the body alone does not say what is wanted. */
export const MODE_HEADER = 'X-Cay-Mode';
/** Sent by the relay when the session's environment names a proxy. The proxy's address may hold a password, so it stays there. */
export const PROXY_HEADER = 'X-Cay-Proxy';
/** Sent by the relay on Windows, where the hub cannot read the terminal's variables from the session's process. */
export const TERMINAL_HEADER = 'X-Cay-Terminal';
/** The hub's answer to the relay of a SessionStart when it has just changed the hooks. */
export const REWIRED = 'rewired';
/** Stands for an event in the one entry that is not a hook. */
export const STATUS_LINE = 'statusLine';

/** A hook's environment holds Claude Code's own secrets, so only these variables travel, each in a header. */
export const FORWARDED = {
  entrypoint: { variable: 'CLAUDE_CODE_ENTRYPOINT', header: 'X-Cay-Entrypoint', overHttp: true },
  attended: { variable: 'CLAUDE_CODE_SESSION_ATTENDED', header: 'X-Cay-Attended', overHttp: false },
  pid: { variable: 'CLAUDE_PID', header: 'X-Cay-Pid', overHttp: false },
} as const;

export interface Entry {
  readonly event: string;
  readonly hook: JsonObject;
}

export interface EntryFacts extends Launcher {
  readonly version: string | undefined;
  readonly port: number;
  readonly token: string;
}

/** A running session takes about a second to see that its hooks have changed. */
export const SETTINGS_PICKUP_MS = 2000;
/** On a busy machine, 2.1.281 misses a change to its settings that comes as its first hook starts, but not this much later. */
export const WATCH_BEGINS_MS = 1000;
export const REPORT_TIMEOUT_SECONDS = 3;
/** Long enough for the first session after a power cut to park the hooks and see the change. */
const START_TIMEOUT_SECONDS = 10;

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

function waiterEntries(facts: EntryFacts): Entry[] {
  const isKnownToWork = isAtLeast(facts.version, OLDEST_TESTED);
  if (!isKnownToWork && (facts.version !== undefined || facts.isWindows)) return [];
  // With `async` too, so that a version that does not know `asyncRewake` still does not wait for it.
  return [
    {
      event: 'Stop',
      hook: { ...relayHook('wait', facts), async: true, asyncRewake: true, timeout: LONGEST_HOLD_SECONDS },
    },
  ];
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
    const entry = { event, hook: { ...hook, timeout: isAsk ? LONGEST_HOLD_SECONDS : REPORT_TIMEOUT_SECONDS } };
    return event === 'Stop' ? [entry, ...waiterEntries(facts)] : [entry];
  });
}

/** Cay's own status line when the user has none; theirs passed through when they have opted in; otherwise nothing. */
export function statusLineEntries({ statusLine }: JsonObject, passThrough: boolean, launcher: Launcher): Entry[] {
  const present = isObject(statusLine) && typeof statusLine.command === 'string' ? statusLine.command : undefined;
  const own = isCayHook(statusLine) ? ownCommandIn(present ?? '') : present;
  const isWanted = own === undefined ? statusLine === undefined || isCayHook(statusLine) : passThrough;
  const command = isWanted ? statusLineCommand(launcher, own) : undefined;
  return command ? [{ event: STATUS_LINE, hook: { type: 'command', command } }] : [];
}

export function isCayHook(hook: unknown): hook is JsonObject {
  if (!isObject(hook)) return false;
  if (hook.type === 'http') return isObject(hook.headers) && TOKEN_HEADER in hook.headers;
  return isRelayCommand(hook);
}

/** Every hook in a settings file, whoever put it there. */
export function hooksIn({ hooks }: JsonObject): Entry[] {
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    listOf(groups)
      .flatMap((group) => listOf(isObject(group) && group.hooks))
      .filter(isObject)
      .map((hook) => ({ event, hook })),
  );
}

export function cayEntriesIn(settings: JsonObject): Entry[] {
  const { statusLine } = settings;
  const entries = hooksIn(settings).filter(({ hook }) => isCayHook(hook));
  return isCayHook(statusLine)
    ? [...entries, { event: STATUS_LINE, hook: { type: 'command', command: statusLine.command } }]
    : entries;
}

/** As the value of `hooks`: one group for each entry. */
export function groupByEvent(entries: readonly Entry[]): Map<string, JsonObject[]> {
  const groups = new Map<string, JsonObject[]>();
  for (const { event, hook } of entries)
    if (event !== STATUS_LINE) groups.set(event, [...(groups.get(event) ?? []), { hooks: [hook] }]);
  return groups;
}

export const permissionHookIn = (entries: readonly Entry[]): JsonObject | undefined =>
  entries.find(({ event }) => event === 'PermissionRequest')?.hook;

export function wiringOf(entries: readonly Entry[]): Wiring {
  if (entries.some(({ hook }) => hook.type === 'http')) return 'direct';
  return permissionHookIn(entries) ? 'relayed' : 'parked';
}
