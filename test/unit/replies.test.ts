import { expect, test } from 'vitest';
import { applyChange } from '../../src/core/contract.ts';
import { cueFor } from '../../src/core/display/cues.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { makeStore } from '../support/store.ts';

const stop = (session_id, last_assistant_message = 'Want tests?', more = {}) =>
  fixture('Stop.question', { session_id, last_assistant_message, ...more });

test('a plain finish never becomes current by itself, and a question gives way to a permission', () => {
  const { store, ask, finish } = makeStore();
  finish(stop('a', 'Done.'));
  expect(store.snapshot().currentId).toBeNull();
  const question = finish(stop('b'));
  const permission = ask(bashRequest('ls'));
  expect(store.snapshot().currentId).toBe(permission.id);
  store.answer(permission.id, { type: 'allow' }, 'cli');
  expect(store.snapshot().currentId).toBe(question.id);
});

test('a pinned reply stays current until it is let go', () => {
  const { store, ask, finish } = makeStore();
  const reply = finish(stop('b'));
  store.pin('island', reply.id);
  const permission = ask(bashRequest('ls'));
  expect(store.snapshot().currentId).toBe(reply.id);
  store.pin('island', null);
  expect(store.snapshot().currentId).toBe(permission.id);
});

test.each([
  [
    'the next turn has begun',
    ({ report }) => report(fixture('UserPromptSubmit.typed', { session_id: 'a', prompt_id: 'newer' })),
    'terminal',
  ],
  ['its session has ended', ({ report }) => report(fixture('SessionEnd.clear', { session_id: 'a' })), 'terminal'],
  ['it is headless', () => {}, 'headless'],
  ['it runs in an editor', ({ store }) => store.setSurface('island', true), 'editor'],
])('a waiter is let go at once when %s', (_, before, host) => {
  const made = makeStore();
  before(made);
  expect(made.finish(stop('a'), host)).toEqual({ id: undefined, responses: [undefined] });
});

test("a subagent's work leaves the waiter alone", () => {
  const { report, finish } = makeStore();
  const { responses } = finish(stop('a'));
  report(fixture('PreToolUse.subagent-Bash', { session_id: 'a' }));
  expect(responses).toEqual([]);
});

function cuesOf(act, preferences = {}) {
  const made = makeStore();
  made.store.share({ preferences: { ...made.store.shared.preferences, ...preferences } });
  const cues = [];
  let state = made.store.snapshot();
  made.store.subscribe((changes) => {
    const before = state;
    state = changes.reduce(applyChange, state);
    cues.push(...changes.flatMap((change) => cueFor(change, before, state) ?? []));
  });
  act(made);
  made.clock.advance(100);
  return cues;
}

const asking = ({ ask }) => ask(bashRequest('ls'));

test.each([
  ['a request', asking, {}, ['ask']],
  ['a dialog that Cay does not hold', ({ report }) => report(fixture('Notification.permission_prompt')), {}, ['ask']],
  ['a finish', ({ report, finish }) => [report(stop('a')), finish(stop('a'))], {}, ['done']],
  ['a failure', ({ report }) => report(fixture('StopFailure')), {}, ['failed']],
  ['a headless finish', ({ report }) => report(stop('a'), 'headless'), {}, []],
  ['a muted project', asking, { mutedProjects: ['project'] }, []],
  ['Do Not Disturb', asking, { quietUntil: 1 }, []],
  ['sounds turned off', asking, { sounds: false }, []],
])('the sound for %s', (_, act, preferences, cues) => {
  expect(cuesOf(act, preferences)).toEqual(cues);
});
