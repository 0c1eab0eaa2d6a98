import { expect, test } from 'vitest';
import { hostOf } from '../../src/claude/origin.ts';
import { watchTerminalAnswers } from '../../src/hub/sessions/terminal-answers.ts';
import { bashRequest, fixture, SESSION } from '../support/fixtures.ts';
import { makeStore } from '../support/store.ts';

const MAIN = fixture('PermissionRequest.Bash');
const SUBAGENT = fixture('PermissionRequest.subagent-Bash');

test.each([
  ['cli', MAIN, false, 86_340_000],
  ['cli', SUBAGENT, true, 300_000],
  ['claude-vscode', MAIN, true, 300_000],
])('a hold from %s runs out with no decision (%#)', (entrypoint, payload, hasSurface, milliseconds) => {
  const { store, clock, ask } = makeStore();
  store.setSurface('island', hasSurface);
  const { responses } = ask(payload, hostOf(entrypoint));
  clock.advance(milliseconds - 1);
  expect(responses).toEqual([]);
  clock.advance(1);
  expect(responses).toEqual([undefined]);
});

test.each([
  ['sdk-cli', MAIN, true],
  ['cli', SUBAGENT, false],
  ['claude-vscode', MAIN, false],
])('a request from %s is given straight back (%#)', (entrypoint, payload, hasSurface) => {
  const { store, ask } = makeStore();
  store.setSurface('island', hasSurface);
  expect(ask(payload, hostOf(entrypoint))).toEqual({ id: undefined, responses: [undefined] });
});

test.each([
  ['the last surface goes', (store) => store.setSurface('island', false)],
  ['the screen locks', (store) => store.share({ isLocked: true })],
])("only a subagent's request is let go when %s", (_, act) => {
  const { store, ask } = makeStore();
  store.setSurface('island', true);
  const asked = [ask(MAIN), ask(SUBAGENT)];
  act(store);
  expect(asked.map(({ responses }) => responses)).toEqual([[], [undefined]]);
});

const { tool_use_id } = fixture('PreToolUse.Bash');

test.each([
  ['PostToolUse.Bash', {}, true],
  ['PostToolUseFailure.Bash', { tool_use_id }, true],
  ['PostToolBatch.denied', { tool_calls: [{ tool_use_id }] }, true],
  ['SessionEnd.exit', {}, true],
  ['PostToolUse.Bash', { tool_use_id: 'a-twin' }, false],
  ['PostToolUse.Bash', { session_id: 'another' }, false],
  ['PostToolUse.Read', {}, false],
  ['Stop.background-tasks', {}, false],
  ['Notification.permission_prompt', {}, false],
  ['UserPromptSubmit.subagent-finished', {}, false],
])('%s with %j settles a request: %s', (name, overrides, settles) => {
  const { ask, report } = makeStore();
  report(fixture('PreToolUse.Bash'));
  const { responses } = ask(MAIN);
  report(fixture(name, overrides));
  expect(responses).toEqual(settles ? [undefined] : []);
});

test('a request whose call began before Cay is settled by its input', () => {
  const { ask, report } = makeStore();
  const asked = [ask(bashRequest('ls')), ask(MAIN)];
  report(fixture('PostToolUse.Bash'));
  expect(asked.map(({ responses }) => responses)).toEqual([[], [undefined]]);
});

test.each([
  ['a lone request', [MAIN], ['busy', 'waiting', 'busy'], 0],
  ['a lone request', [MAIN], ['busy', 'busy'], 1],
  ['a lone request', [MAIN], ['waiting', undefined, 'idle'], 1],
  ['two requests', [MAIN, bashRequest('ls')], ['waiting', 'busy'], 2],
  ["a subagent's request", [SUBAGENT], ['waiting', 'busy'], 1],
])('the status file settles only what it can vouch for: %s (%#)', async (_, payloads, statuses, left) => {
  const { store, clock, ask } = makeStore();
  let status;
  watchTerminalAnswers(store, { status: () => Promise.resolve({ status }) }, clock);
  store.setSurface('island', true);
  for (const payload of payloads) ask(payload);
  for (status of statuses) {
    clock.advance(500);
    await new Promise(setImmediate);
  }
  expect(store.snapshot().requests).toHaveLength(left);
});

test.each([
  ['it runs', ['PreToolUse.Bash'], 'PostToolUse.Bash', true],
  ['it runs, and began before Cay', [], 'PostToolUse.Bash', true],
  ['it does not run', ['PreToolUse.Bash'], 'PostToolBatch.denied', false],
  ['a sibling runs', ['PreToolUse.Bash'], 'PostToolUse.Read', false],
])('a denied call brings a warning only if it runs: %s', (_, before, ending, warns) => {
  const { store, ask, report } = makeStore();
  for (const name of before) report(fixture(name));
  store.answer(ask(MAIN).id, { type: 'deny' }, 'cli');
  report(fixture(ending, { tool_calls: [{ tool_use_id }] }));
  expect(store.session(SESSION).warning !== undefined).toBe(warns);
});

test('a denied call that is tried again and runs brings no warning', () => {
  const { store, ask, report } = makeStore();
  store.answer(ask(MAIN).id, { type: 'deny' }, 'cli');
  report(fixture('PreToolUse.Bash'));
  report(fixture('PostToolUse.Bash'));
  expect(store.session(SESSION).warning).toBeUndefined();
});
