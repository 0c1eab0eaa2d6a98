/** The settings files that apply to a session besides the user's own, and what in any of them bears on Cay. */

import { isObject, type JsonObject } from '../json.ts';
import { hooksIn, isCayHook } from './entries.ts';
import { matchesWildcard } from './wildcard.ts';

export interface SettingsScope {
  readonly kind: 'managed' | 'user' | 'project';
  readonly path: string;
  readonly settings: JsonObject;
}

export const PROJECT_FILES = ['.claude/settings.json', '.claude/settings.local.json'];
export const MANAGED_FILE = 'managed-settings.json';
export const MANAGED_DROP_INS = 'managed-settings.d';

export function managedFolderOf(platform: string): string {
  if (platform === 'win32') return String.raw`C:\Program Files\ClaudeCode`;
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

export const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'];

export const namesProxy = (variables: unknown): boolean =>
  isObject(variables) && PROXY_VARIABLES.some((name) => Boolean(variables[name]));

export function hookSwitchIn(variables: unknown): string | undefined {
  const isOn = (name: string): boolean => isObject(variables) && /^(1|true|yes|on)$/i.test(String(variables[name]));
  return ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'].find(isOn);
}

/** The key with which a file turns the user's hooks off. */
export function hookBlockerIn({ kind, settings }: SettingsScope): string | undefined {
  if (settings.disableAllHooks === true) return 'disableAllHooks';
  if (kind === 'managed' && settings.allowManagedHooksOnly === true) return 'allowManagedHooksOnly';
  return hookSwitchIn(settings.env);
}

export const hasOtherPermissionHook = ({ settings }: SettingsScope): boolean =>
  hooksIn(settings).some(({ event, hook }) => event === 'PermissionRequest' && !isCayHook(hook));

export function defaultModeIn({ settings: { permissions } }: SettingsScope): string | undefined {
  return isObject(permissions) && typeof permissions.defaultMode === 'string' ? permissions.defaultMode : undefined;
}

/** Claude Code checks an edited command against these again. This is only for explaining: its own matching is finer. */
export function rulesAgainst(command: string, { settings: { permissions } }: SettingsScope): string[] {
  const parts = [command, ...command.split(/[;&|\n]+/)].map((part) => part.trim());
  const matches = (rule: unknown): boolean => {
    const pattern = rule === 'Bash' ? '*' : /^Bash\((.*)\)$/s.exec(String(rule))?.[1]?.replace(/:\*$/, ' *');
    const fits = (text: string): boolean => pattern !== undefined && matchesWildcard(pattern, text);
    return parts.some((part) => fits(part) || fits(`${part} `));
  };
  return ['deny', 'ask'].flatMap((list) => {
    const rules = isObject(permissions) && permissions[list];
    return Array.isArray(rules) ? rules.filter(matches).map((rule) => `${list} rule ${rule}`) : [];
  });
}
