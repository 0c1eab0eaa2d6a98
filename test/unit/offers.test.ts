import { expect, test } from 'vitest';
import { alwaysOf } from '../../src/claude/always.ts';
import { replyAskOf } from '../../src/claude/replies.ts';
import { objectionTo, offerOf } from '../../src/core/offers.ts';
import { fixture } from '../support/fixtures.ts';
import { makeStore, questionOf } from '../support/store.ts';

const askIn = (name) => questionOf(fixture(`PermissionRequest.${name}`)).ask;

test.each([
  ['Bash', 'Always', ['Bash(node build.js)'], ['project', 'session', 'everywhere']],
  ['Bash-file-op', 'Allow all edits', ['/home/dev/project', 'accept-edits mode'], ['session']],
  ['Edit', 'Allow all edits', ['accept-edits mode'], ['session']],
  ['Read', 'Allow this folder', ['Read(//home/dev/**)'], ['session', 'project', 'everywhere']],
  ['WebFetch', 'Allow this site', ['WebFetch(domain:127.0.0.1)'], ['project', 'session', 'everywhere']],
  ['mcp', 'Allow this tool', ['mcp__notes__add_note'], ['project', 'session', 'everywhere']],
])('the lasting answer to %s is called "%s"', (name, label, whats, scopes) => {
  expect(offerOf(askIn(name), 'always')).toMatchObject({ label, scopes, grants: whats.map((what) => ({ what })) });
});

test('a suggestion that Cay cannot describe is neither offered nor sent', () => {
  const unknown = [
    { type: 'setMode', mode: 'bypassPermissions', destination: 'session' },
    { type: 'replaceRules', rules: [] },
    null,
  ];
  const rule = {
    type: 'addRules',
    behavior: 'allow',
    destination: 'localSettings',
    rules: [{ toolName: 'Bash', ruleContent: 'ls' }],
  };
  const mode = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };
  expect(alwaysOf(unknown)).toBeUndefined();
  expect(alwaysOf([...unknown, mode, rule]).updates('everywhere')).toEqual([{ ...rule, destination: 'userSettings' }]);
});

test.each([
  ['Bash-ask-rule', { type: 'edit', command: 'ls' }, 'does not accept'],
  ['Bash', { type: 'edit', command: ' ' }, 'empty'],
  ['Edit', { type: 'always', scope: 'everywhere' }, 'only for: session'],
  ['ExitPlanMode', { type: 'approve', mode: 'bypassPermissions' }, 'must be one of'],
  ['AskUserQuestion-single', { type: 'allow' }, 'does not accept'],
  ['AskUserQuestion-single', { type: 'choose', answers: [['React', 'Vue']] }, 'exactly one'],
  ['AskUserQuestion-multiselect', { type: 'choose', answers: [[]] }, 'needs an answer'],
])('%s refuses %j', (name, answer, words) => {
  expect(objectionTo(answer, askIn(name))).toContain(words);
});

test.each([
  ['Want tests?', true],
  ['**Want tests?** 🙂', true],
  ['続けますか？', true],
  ['Is it done? Yes.', false],
  ['', false],
])('Yes and No for %j: %s', (last_assistant_message, hasThem) => {
  expect(offerOf(replyAskOf({ last_assistant_message }).ask, 'reply').quick.length > 0).toBe(hasThem);
});

test('picks are kept in the store: one for a single choice, and several for a multiple one', () => {
  const { store, ask } = makeStore();
  const { id } = ask(fixture('PermissionRequest.AskUserQuestion-several'));
  for (const [question, option] of [
    [0, 0],
    [0, 1],
    [1, 2],
    [1, 0],
    [1, 1],
    [1, 1],
  ])
    store.pick(id, question, option);
  expect(store.request(id).picks).toEqual({ question: 1, labels: [['Vue'], ['Lint', 'Types, strict'], []] });
  expect(() => store.pick(id, 3, undefined)).toThrow('no such question');
});
