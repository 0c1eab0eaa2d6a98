/** Turns Claude Code's permission suggestions into one honest offer. Only what the offer shows is ever sent back. */
import * as z from 'zod/mini';
import { type Grant, type OfferOf, SCOPES, type Scope } from '../core/offers.ts';
import type { JsonObject } from './json.ts';

const text = z.string().check(z.minLength(1), z.maxLength(10_000));
const rule = z.object({ toolName: text, ruleContent: z.optional(text) });

const suggestion = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('addRules'),
    behavior: z.literal('allow'),
    rules: z.array(rule).check(z.minLength(1)),
    destination: text,
  }),
  z.object({ type: z.literal('addDirectories'), directories: z.array(text).check(z.minLength(1)), destination: text }),
  z.object({ type: z.literal('setMode'), mode: z.literal('acceptEdits'), destination: text }),
]);

type Rule = z.infer<typeof rule>;
type Suggestion = z.infer<typeof suggestion>;

const DESTINATIONS: Record<Scope, string> = {
  session: 'session',
  project: 'localSettings',
  everywhere: 'userSettings',
};
const PATH_TOOLS = new Set(['Read', 'Edit', 'Write', 'NotebookEdit', 'Glob', 'Grep']);

const ruleText = ({ toolName, ruleContent }: Rule): string => (ruleContent ? `${toolName}(${ruleContent})` : toolName);

function grantsOf(change: Suggestion): Grant[] {
  if (change.type === 'addRules') return change.rules.map((added) => ({ verb: 'adds', what: ruleText(added) }));
  if (change.type === 'addDirectories') return change.directories.map((what) => ({ verb: 'gives access to', what }));
  return [{ verb: 'switches to', what: 'accept-edits mode' }];
}

/** Named for the broadest thing that it does. */
function labelOf(changes: readonly Suggestion[], rules: readonly Rule[]): string {
  if (changes.some(({ type }) => type === 'setMode')) return 'Allow all edits';
  if (rules.some(({ ruleContent = '*' }) => ruleContent === '*')) return 'Allow this tool';
  const isFolder = ({ toolName, ruleContent }: Rule): boolean =>
    PATH_TOOLS.has(toolName) && Boolean(ruleContent?.includes('*'));
  if (changes.some(({ type }) => type === 'addDirectories') || rules.some(isFolder)) return 'Allow this folder';
  return rules.some(({ ruleContent }) => ruleContent?.startsWith('domain:')) ? 'Allow this site' : 'Always';
}

export interface Always {
  readonly offer: OfferOf<'always'>;
  readonly updates: (scope: Scope) => JsonObject[];
}

export function alwaysOf(suggestions: readonly unknown[]): Always | undefined {
  const known = suggestions.flatMap((each) => suggestion.safeParse(each).data ?? []);
  const rules = known.flatMap((change) => (change.type === 'addRules' ? change.rules : []));
  const changes = known.filter(({ type }) => type !== 'setMode' || rules.length === 0);
  if (changes.length === 0) return undefined;

  // A mode lasts a session, and a path that is not absolute would mean another place in another file.
  const isMode = changes.some(({ type }) => type === 'setMode');
  const isRelative = rules.some(
    ({ toolName, ruleContent = '//' }) => PATH_TOOLS.has(toolName) && !/^(\/\/|~\/)/.test(ruleContent),
  );
  const suggested: Scope =
    isMode || changes.some(({ destination }) => destination === 'session') ? 'session' : 'project';
  const others = isMode || isRelative ? [] : SCOPES.filter((scope) => scope !== suggested);
  return {
    offer: {
      type: 'always',
      label: labelOf(changes, rules),
      grants: changes.flatMap(grantsOf),
      scopes: [suggested, ...others],
    },
    updates: (scope) => changes.map((change) => ({ ...change, destination: DESTINATIONS[scope] })),
  };
}
