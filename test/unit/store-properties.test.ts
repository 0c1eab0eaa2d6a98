import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChange } from '../../src/core/contract.ts';
import { FIXTURE_NAMES, fixture } from '../support/fixtures.ts';
import { makeStore } from '../support/store.ts';

const session_id = fc.constantFrom('a', 'b', 'c');
const host = fc.constantFrom('terminal', 'terminal', 'editor', 'headless');
const named = (pattern) => fc.constantFrom(...FIXTURE_NAMES.filter((name) => pattern.test(name)));
const step = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const asking = step('ask', { name: named(/^PermissionRequest\.(?!AskUser|ExitPlan)/), session_id, host });
const reporting = step('report', { name: named(/^(?!PermissionRequest|statusLine)/), session_id, host });

const histories = fc.array(
  fc.oneof(
    { arbitrary: asking, weight: 4 },
    { arbitrary: reporting, weight: 8 },
    { arbitrary: step('answer', { pick: fc.nat(), answer: fc.constantFrom('allow', 'deny', 'terminal') }), weight: 3 },
    step('select', { pick: fc.nat() }),
    step('hangUp', { pick: fc.nat() }),
    step('surface', { isOn: fc.boolean() }),
    step('lock', { isOn: fc.boolean() }),
    step('wait', { milliseconds: fc.constantFrom(10, 100, 300_000, 86_400_000) }),
  ),
  { maxLength: 60, size: 'max' },
);

function refusalOf(command) {
  try {
    command();
    return '';
  } catch (error) {
    return error.message;
  }
}

function play(history) {
  const { store, clock, ask, report } = makeStore();
  const played = { store, clock, asked: [], settled: [], commands: [], mirror: store.snapshot() };
  store.subscribe((changes) => {
    played.mirror = changes.reduce(applyChange, played.mirror);
    played.settled.push(...changes.filter(({ type }) => type === 'settled').map(({ id }) => id));
  });
  for (const { type, name, session_id, host, pick, answer, isOn, milliseconds } of history) {
    const picked = played.asked[pick % played.asked.length];
    const isHeld = picked?.id !== undefined && picked.responses.length === 0;
    if (type === 'ask') played.asked.push(ask(fixture(name, { session_id }), host));
    if (type === 'report') report(fixture(name, { session_id }), host);
    if (type === 'surface') store.setSurface('island', isOn);
    if (type === 'lock') store.share({ isLocked: isOn });
    if (type === 'wait') clock.advance(milliseconds);
    if (type === 'select' && isHeld) store.select(picked.id);
    if (type === 'hangUp' && picked?.id) store.release(picked.id, 'settled-elsewhere');
    if (type === 'answer' && picked?.id) {
      if (isHeld) picked.decision = answer === 'terminal' ? undefined : answer;
      const refusal = refusalOf(() => store.answer(picked.id, { type: answer }, 'cli'));
      played.commands.push({ isHeld, refusal });
    }
  }
  return played;
}

const always = (check) =>
  fc.assert(
    fc.property(histories, (history) => void check(play(history))),
    { seed: 2, numRuns: 400 },
  );

test('each request is settled exactly once, and decided only by its own command', () =>
  always(({ store, asked, settled }) => {
    store.clear();
    expect(asked.map(({ responses }) => responses.map((answer) => answer?.type))).toEqual(
      asked.map(({ decision }) => [decision]),
    );
    expect(settled.toSorted()).toEqual(asked.flatMap(({ id }) => id ?? []).sort());
  }));

test('the first answer is taken, and a later one is told so', () =>
  always(({ commands }) => {
    for (const { isHeld, refusal } of commands) expect(refusal).toMatch(isHeld ? /^$/ : /already|no longer/);
  }));

test.each([
  ['a quit', ({ store }) => store.clear()],
  ["the hook's own timeout", ({ clock }) => clock.advance(86_400_000 - 1)],
])('no request or timer outlasts %s', (_, end) =>
  always((played) => {
    end(played);
    expect(played.store.snapshot()).toMatchObject({ requests: [], currentId: null });
    expect(played.clock.timers.size).toBe(0);
  }),
);

test('the current request is a held one whenever there is any', () =>
  always(({ store }) => {
    const { requests, currentId } = store.snapshot();
    expect(requests.length > 0 ? requests.map(({ id }) => id) : [null]).toContain(currentId);
  }));

test("a client's mirror equals the snapshot", () =>
  always((played) => {
    played.clock.advance(100);
    expect(played.mirror).toEqual(played.store.snapshot());
  }));

test('a session that ends and at once resumes has the same place in a mirror', () => {
  const event = (name, session_id) => ({ type: 'report', name, session_id });
  const pause = { type: 'wait', milliseconds: 100 };
  const starts = ['a', 'b'].map((id) => event('SessionStart.startup', id));
  const { mirror, store } = play([...starts, pause, event('SessionEnd.exit', 'a'), starts[0], pause]);
  expect(mirror).toEqual(store.snapshot());
});
