/** The one `--settings` file of a gated run: the user's own, with the gate on top. */
import merge from 'deepmerge';
import { isObject, type JsonObject } from '../json.ts';
import { gateHook } from './gate-hook.ts';
import { absolutePattern, anchorRule, gateOf, triggersOf } from './rules.ts';

export interface GateSetup {
  readonly rules: readonly string[];
  readonly cwd: string;
  /** The gate's command line, which takes a trigger's number as one more argument. */
  readonly program: readonly string[];
  readonly inboxFolder: string;
}

export const HOOKS_ON = { CLAUDE_CODE_SIMPLE: '0', CLAUDE_CODE_SAFE_MODE: '0' };

export const isInlineSettings = (value: string): boolean => value.trimStart().startsWith('{');

/** Changes the items of the lists in the object at a path, and leaves anything of another shape as it is. */
function mapLists(
  parent: JsonObject,
  [key, ...deeper]: readonly string[],
  change: (item: unknown, list: string) => unknown,
): JsonObject {
  if (key !== undefined) {
    const child = parent[key];
    return isObject(child) ? { ...parent, [key]: mapLists(child, deeper, change) } : parent;
  }
  const changed = Object.entries(parent).map(
    ([name, list]) => [name, Array.isArray(list) ? list.map((item) => change(item, name)) : list] as const,
  );
  return Object.fromEntries(changed);
}

/** Keeps the meaning of paths that start at the folder which the settings came from. */
export function anchorSettings(settings: JsonObject, folder: string): JsonObject {
  const withRules = mapLists(settings, ['permissions'], (rule) =>
    typeof rule === 'string' ? anchorRule(rule, folder) : rule,
  );
  return mapLists(withRules, ['sandbox', 'filesystem'], (path) =>
    typeof path === 'string' && !/^([/~]|[a-z]:)/i.test(path) ? `${folder}/${path}` : path,
  );
}

export function gatedSettings(own: readonly JsonObject[], { rules, cwd, program, inboxFolder }: GateSetup): JsonObject {
  const groups = triggersOf(rules, cwd).map((trigger, index) => ({
    matcher: trigger.matcher,
    hooks: [{ ...gateHook([...program, String(index)]), if: trigger.if }],
  }));
  const gate = {
    disableAllHooks: false,
    env: HOOKS_ON,
    permissions: {
      ask: rules.map((rule) => gateOf(rule, cwd).ask),
      // An answer is a file, so the model must not be able to write one with its file tools.
      deny: [`Edit(${absolutePattern(inboxFolder)}/**)`],
    },
    hooks: { PreToolUse: groups, PermissionRequest: groups, UserPromptSubmit: [{ hooks: [gateHook(program)] }] },
  };
  return merge.all<JsonObject>([...own, gate]);
}

/** The same settings for a trial start: the gate reports that it was run, and the user's own hooks do not run. */
export function trialSettings(settings: JsonObject, program: readonly string[]): JsonObject {
  const muted = mapLists(settings, ['hooks'], (group, event) =>
    isObject(group) && ['Setup', 'SessionStart', 'SessionEnd'].includes(event) && !isMisshapen(group.matcher)
      ? { ...group, matcher: 'never' }
      : group,
  );
  return merge<JsonObject>(muted, { hooks: { SessionStart: [{ hooks: [gateHook(program)] }] } });
}

const isMisshapen = (matcher: unknown): boolean => matcher !== undefined && typeof matcher !== 'string';
