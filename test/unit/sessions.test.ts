import { expect, test } from 'vitest';
import { chooseLabel } from '../../src/core/store/labels.ts';
import { fixture, SESSION } from '../support/fixtures.ts';
import { makeStore } from '../support/store.ts';

const PROMPT = 'UserPromptSubmit.typed';

function after(names) {
  const { store, report, ask } = makeStore();
  for (const name of names) (name.startsWith('PermissionRequest') ? ask : report)(fixture(name));
  return store.session(SESSION);
}

test.each([
  [['SessionStart.startup'], 'idle', 'Ready'],
  [[PROMPT], 'working', 'Thinking'],
  [['PreToolUse.Read'], 'working', 'Reading nav.css'],
  [['PreToolUse.Bash'], 'working', 'Running node build.js'],
  [['PreToolUse.Edit'], 'working', 'Editing nav.css'],
  [['PreToolUse.Write'], 'working', 'Writing notes.md'],
  [['PreToolUse.mcp'], 'working', 'Using add_note (notes)'],
  [['PreToolUse.Agent'], 'working', 'Delegating: Check the build'],
  [['PreToolUse.Bash', 'PostToolUse.Bash'], 'working', 'Thinking'],
  [['PermissionRequest.Bash', 'Notification.permission_prompt'], 'waiting', 'Wants to run node build.js'],
  [[PROMPT, 'Notification.permission_prompt'], 'waiting', 'Claude needs your permission'],
  [[PROMPT, 'Stop.question'], 'done', 'Done'],
  [[PROMPT, 'Stop.question', 'SubagentStop.internal', 'Notification.idle_prompt'], 'done', 'Done'],
  [[PROMPT, 'StopFailure'], 'failed', 'Stopped: API Error: 400 Mock error'],
  [['PreToolUse.Bash', 'Interrupt.esc', 'PostToolBatch.denied'], 'idle', 'Interrupted'],
  [['SubagentStart', 'Stop.background-tasks'], 'working', 'Running 1 subagent'],
  [['SubagentStart', 'Stop.background-tasks', 'SubagentStop'], 'done', 'Done'],
  [['PreCompact'], 'working', 'Compacting the conversation'],
  [['PreCompact', 'SessionStart.compact', 'PostCompact'], 'idle', 'Compacted'],
])('after %j a session is %s: %s', (names, state, step) => expect(after(names)).toMatchObject({ state, step }));

test('a session keeps the prompt that a person typed', () =>
  expect(after([PROMPT, 'UserPromptSubmit.subagent-finished'])).toMatchObject({
    project: 'project',
    mode: 'default',
    prompt: 'Make the nav blue',
  }));

test('SessionEnd removes a session', () => expect(after([PROMPT, 'SessionEnd.exit'])).toBeUndefined());

const main = { project: 'shop', branch: 'main' };

test.each([
  [main, [], 'shop'],
  [{ ...main, worktree: 'spike' }, ['shop'], 'shop · spike'],
  [{ ...main, branch: 'fix' }, ['shop'], 'shop · fix'],
  [main, ['shop'], 'shop 2'],
  [{ project: 'shop' }, ['shop', 'shop 2'], 'shop 3'],
])('%j beside %j is labelled %s', (place, taken, expected) => {
  const others = taken.map((label) => ({ label, place: main }));
  expect(chooseLabel(place, others)).toBe(expected);
});

test('a label outlasts its neighbour and a change of branch', () => {
  const { store, report } = makeStore();
  for (const session_id of ['a', 'b']) {
    report(fixture(PROMPT, { session_id }));
    store.setPlace(session_id, main);
  }
  report(fixture('SessionEnd.exit', { session_id: 'a' }));
  store.setPlace('b', { ...main, branch: 'fix' });
  expect(store.session('b')).toMatchObject({ label: 'shop 2', branch: 'fix' });
});
