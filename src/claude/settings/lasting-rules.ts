/** Finding, and taking out again, a rule or folder that Claude Code saved after an Always. */
import { applyEdits } from 'jsonc-parser';
import { type Node, parseStrict, propertyOf, removeMembers, replaceInside } from './json-text.ts';

export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** Claude Code escapes the brackets and backslashes inside a rule when it saves it. */
const unescaped = (saved: string): string => saved.replace(/\\([()\\])/g, '$1');

function findSaved(text: string, rule: string): Node | undefined {
  const permissions = text.trim() ? propertyOf(parseStrict(text), 'permissions') : undefined;
  const members = ['allow', 'additionalDirectories'].flatMap(
    (key) => (permissions && propertyOf(permissions, key)?.children) ?? [],
  );
  return members.findLast(({ value }) => typeof value === 'string' && (value === rule || unescaped(value) === rule));
}

export const hasRule = (text: string | undefined, rule: string): boolean => findSaved(text ?? '', rule) !== undefined;

/** Nothing else in the text changes. */
export function withoutRule(text: string, rule: string): string {
  const saved = findSaved(text, rule);
  const list = saved?.parent;
  if (!saved || !list) return text;
  return applyEdits(
    text,
    list.children?.length === 1 ? [replaceInside(list, '')] : removeMembers(list, new Set([saved])),
  );
}
