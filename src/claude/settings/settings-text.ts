/** Puts Cay's entries into the text of a settings.json and takes them out again. A missing file is `undefined`. */

import { applyEdits, getNodeValue } from 'jsonc-parser';
import { isObject, type JsonObject } from '../json.ts';
import { type Entry, groupByEvent, isCayHook, STATUS_LINE } from './entries.ts';
import {
  append,
  type Edit,
  insideOf,
  keyOf,
  type Node,
  parseStrict,
  propertyOf,
  removeMembers,
  replaceInside,
  valueOf,
} from './json-text.ts';
import { ownCommandIn } from './relay-commands.ts';

/** What cannot be told from the edited text, and is needed to give back the original bytes. */
export interface Original {
  /** Set when the file held no JSON: its text, or null when it was missing. */
  readonly blank?: string | null;
  /** Containers that were there but empty, by path, with the space inside them. Any other that ends up empty is Cay's. */
  readonly empties: Readonly<Record<string, string>>;
  /** The user's status line command as it was written, escapes and all, while Cay passes it through. */
  readonly statusLine?: string;
}

export const UNKNOWN_ORIGINAL: Original = { empties: {} };

const isBlank = (text: string): boolean => text.trim() === '';

function parseRoot(text: string): Node {
  const root = parseStrict(text);
  if (root.type !== 'object') throw new Error('it does not hold a JSON object');
  return root;
}

/** Throws, with the line, when Claude Code would not read the text either. */
export function parseSettings(text: string | undefined): JsonObject {
  if (text === undefined || isBlank(text)) return {};
  try {
    const settings: unknown = JSON.parse(text.replace(/^\uFEFF/, ''));
    if (isObject(settings)) return settings;
  } catch {
    // The slower parser below names the line.
  }
  return getNodeValue(parseRoot(text));
}

function statusCommandOf(root: Node): Node | undefined {
  const statusLine = propertyOf(root, STATUS_LINE);
  return statusLine && propertyOf(statusLine, 'command');
}

export function addEntries(
  before: string | undefined,
  entries: readonly Entry[],
): { text: string; original: Original } {
  const wasBlank = before === undefined || isBlank(before);
  const text = wasBlank ? `${before?.startsWith('\uFEFF') ? '\uFEFF' : ''}{}\n` : before;
  const root = parseRoot(text);
  const empties: Record<string, string> = {};
  const edits: Edit[] = [];
  const add = (path: string, container: Node, type: Node['type'], members: [string | undefined, unknown][]): void => {
    if (container.type !== type) throw new Error(`"${path}" is not an ${type}`);
    if (members.length === 0) return;
    if (!container.children?.length) empties[path] = insideOf(text, container);
    edits.push(append(text, container, members));
  };

  const groups = [...groupByEvent(entries)];
  const hooks = propertyOf(root, 'hooks');
  if (hooks) {
    add(
      'hooks',
      hooks,
      'object',
      groups.filter(([event]) => !propertyOf(hooks, event)),
    );
    for (const [event, added] of groups) {
      const list = propertyOf(hooks, event);
      if (list)
        add(
          `hooks.${event}`,
          list,
          'array',
          added.map((group) => [undefined, group]),
        );
    }
  }

  const settings: [string, unknown][] = hooks ? [] : [['hooks', Object.fromEntries(groups)]];
  const line = entries.find(({ event }) => event === STATUS_LINE)?.hook;
  const own = line && statusCommandOf(root);
  if (own) edits.push({ offset: own.offset, length: own.length, content: JSON.stringify(line.command) });
  else if (line) settings.push([STATUS_LINE, line]);
  add('', root, 'object', settings);
  const statusLine = own && text.slice(own.offset, own.offset + own.length);
  return {
    text: applyEdits(text, edits),
    original: wasBlank ? { blank: before ?? null, empties: {} } : { empties, statusLine },
  };
}

/** The edits that take Cay's part out of a node, or "all" when nothing else is in it. */
type Removal = Edit[] | 'all';

function stripStatusLine(statusLine: Node, written: string | undefined): Removal {
  const command = propertyOf(statusLine, 'command');
  if (!command || !isCayHook(getNodeValue(statusLine))) return [];
  const own = ownCommandIn(String(command.value));
  if (own === undefined) return 'all';
  const content = written && JSON.parse(written) === own ? written : JSON.stringify(own);
  return [{ offset: command.offset, length: command.length, content }];
}

export function removeEntries(text: string | undefined, { blank, empties, statusLine }: Original): string | undefined {
  if (text === undefined || isBlank(text)) return text;

  const strip = (path: string, container: Node, type: Node['type'], removalOf: (member: Node) => Removal): Removal => {
    const members = container.type === type ? (container.children ?? []) : [];
    const removals = members.map(removalOf);
    const doomed = new Set(members.filter((_, index) => removals[index] === 'all'));
    if (doomed.size === 0 || doomed.size < members.length) {
      return [
        ...removeMembers(container, doomed),
        ...removals.flatMap((removal) => (removal === 'all' ? [] : removal)),
      ];
    }
    const inside = empties[path];
    return inside === undefined ? 'all' : [replaceInside(container, inside)];
  };
  const stripGroup = (group: Node): Removal => {
    const list = propertyOf(group, 'hooks');
    return list ? strip('group', list, 'array', (hook) => (isCayHook(getNodeValue(hook)) ? 'all' : [])) : [];
  };
  const stripEvent = (event: Node): Removal => strip(`hooks.${keyOf(event)}`, valueOf(event), 'array', stripGroup);
  const stripSetting = (setting: Node): Removal => {
    if (keyOf(setting) === STATUS_LINE) return stripStatusLine(valueOf(setting), statusLine);
    return keyOf(setting) === 'hooks' ? strip('hooks', valueOf(setting), 'object', stripEvent) : [];
  };

  const root = parseRoot(text);
  const removal = strip('', root, 'object', stripSetting);
  if (removal !== 'all') return applyEdits(text, removal);
  return blank === undefined ? applyEdits(text, [replaceInside(root, '')]) : (blank ?? undefined);
}
