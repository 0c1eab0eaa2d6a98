import { describe, expect, test } from 'vitest';
import { FOREVER } from '../../src/core/preferences.ts';
import { takeReading } from '../../src/hub/hooks/readings.ts';
import { TONES } from '../../src/streamdeck-plugin/image/face.ts';
import { asked, command, finished, makeBench, settle } from '../support/deck-bench.ts';
import { fixture } from '../support/fixtures.ts';

const question = (text, labels, multiSelect = false) => ({
  question: text,
  multiSelect,
  options: labels.map((label) => ({ label })),
});
const asking = (...questions) =>
  asked(fixture('PermissionRequest.AskUserQuestion-single', { tool_input: { questions } }));
const TWO_QUESTIONS = asking(
  question('Colour?', ['Red', 'Blue']),
  question('Checks?', ['Lint', 'Unit', 'Types'], true),
);

async function showing(ask) {
  const bench = makeBench();
  const names = ['allow', 'always', 'deny', 'request', 'dial'];
  const keys = Object.fromEntries(names.map((name) => [name, bench.place(name)]));
  const options = bench.row('option', 4);
  const id = ask && bench.hold(ask);
  await settle();
  return { ...bench, ...keys, options, id };
}

async function pressEach(...keys) {
  for (const key of keys) await key.press().then(settle);
}

const wordsOn = (keys) => keys.map((key) => key.words());

describe('Allow, Always and Deny', () => {
  test.each([
    ['nothing', undefined, [false, false, false]],
    ['a command with a suggested rule', asked('PermissionRequest.Bash'), [true, true, true]],
    ['a command without', command('make'), [true, false, true]],
    ['a question', TWO_QUESTIONS, [false, false, true]],
    ['a plan', asked('PermissionRequest.ExitPlanMode'), [true, false, true]],
    ['a reply', finished('Go on?'), [false, false, false]],
  ])('are lit for what %s accepts', async (_, ask, lit) => {
    const { allow, always, deny } = await showing(ask);
    expect([allow, always, deny].map((key) => key.ground() !== TONES.unlit.ground)).toEqual(lit);
  });

  test.each([
    ['Bash', 'Always node build.js this project', 'project'],
    ['Edit', 'Allow all edits accept-edits mode this session', 'session'],
    ['Bash-compound', /^Always 2 changes: .*… this project$/, 'project'],
    ['WebFetch', 'Allow this site domain:127. 0.0.1 this project', 'project'],
  ])('Always says what it does for %s, and for how long', async (name, words, scope) => {
    const { always, answers, id } = await showing(asked(`PermissionRequest.${name}`));
    expect(always.words()).toMatch(words);
    await always.press();
    expect(answers).toEqual([[id, { type: 'always', scope }]]);
  });

  test('a kind of request that the deck does not know works from its offers', async () => {
    const { allow, request, answers, id } = await showing({ ...command('make'), kind: 'deferred' });
    expect(wordsOn([allow, request])).toEqual(['Allow make', 'shop make Bash']);
    await allow.press();
    expect(answers).toEqual([[id, { type: 'allow' }]]);
  });

  test('Deny offers no stop where there is none', async () => {
    const { deny, answers, id } = await showing(asked('PermissionRequest.subagent-Bash'));
    expect(deny.words()).toBe('Deny');
    await deny.hold();
    expect(answers).toEqual([[id, { type: 'deny' }]]);
  });
});

describe('Request', () => {
  test('pages through the requests, and a hold opens the one on show', async () => {
    const { request, allow, hold, store, sent } = await showing(command('make one'));
    const second = hold(command('make two'), 'docs');
    await settle();
    expect(request.words()).toBe('shop make one Bash 1 / 2');
    await pressEach(request);
    expect(wordsOn([request, allow])).toEqual(['docs make two Bash 2 / 2', 'Allow make two']);
    sent.length = 0;
    await request.hold();
    expect(sent.slice(0, 2)).toEqual([{ type: 'select', id: second }, { type: 'show' }]);
    expect(store.snapshot().currentId).toBe(second);
  });

  test('marks a command that it cannot show whole, as do Allow and the dial', async () => {
    const { request, allow, dial } = await showing(command(`echo hello${' '.repeat(300)}; rm -r build`));
    for (const words of wordsOn([request, allow, dial])) expect(words).toMatch(/echo hello *…/);
  });

  test("shows a file's path from its project, and keeps the name when it cuts", async () => {
    const tool_input = { file_path: '/home/me/shop/src/checkout/pricing/rules/total.ts', content: '' };
    const { request } = await showing(asked(fixture('PermissionRequest.Write', { cwd: '/home/me/shop', tool_input })));
    expect(request.words()).toMatch(/^shop ….*total\.ts Write$/);
  });

  test('shows the question at the end of a long message', async () => {
    const { request } = await showing(finished(`${'All done. '.repeat(50)}Add tests?`));
    expect(request.words()).toMatch(/….* Add tests\? Reply$/);
  });
});

describe('Option', () => {
  test('a single choice moves on, a multiple one toggles, and Allow sends', async () => {
    const { options, allow, request, answers, id, store } = await showing(TWO_QUESTIONS);
    expect(wordsOn([request, ...options])).toEqual(['shop Colour? Q1 of 2', 'Red', 'Blue', '3', '4']);
    await pressEach(options[1], options[2], options[1], options[0], options[1]);
    expect(store.request(id).picks).toEqual({ question: 1, labels: [['Blue'], ['Lint', 'Types']] });
    expect(wordsOn([allow, options[0], options[1]])).toEqual(['Send Lint, Types', 'Lint picked', 'Unit pick any']);
    await allow.press();
    expect(answers).toEqual([[id, { type: 'choose', answers: [['Blue'], ['Lint', 'Types']] }]]);
  });

  test('a bounce neither undoes a toggle nor answers the next question', async () => {
    const { options, store, id } = await showing(TWO_QUESTIONS);
    for (let round = 0; round < 2; round++) {
      await options[0].press(150);
      await pressEach(options[0]);
    }
    expect(options[0].signals).toEqual(['ok', 'alert', 'ok', 'alert']);
    expect(store.request(id).picks.labels).toEqual([['Red'], ['Lint']]);
  });

  test('follows picks made elsewhere, and goes back for a skipped question before it sends', async () => {
    const { options, store, id, answers } = await showing(
      asking(question('A?', ['a', 'b']), question('B?', ['c', 'd'])),
    );
    store.pick(id, 1, undefined);
    await settle();
    await pressEach(options[1], options[0]);
    expect(answers).toEqual([]);
    expect(options[1].ground()).toBe(TONES.picked.ground);
    await pressEach(options[1]);
    expect(answers).toEqual([[id, { type: 'choose', answers: [['a'], ['d']] }]]);
  });

  test.each([
    [asked('PermissionRequest.ExitPlanMode'), 'Accept edits', { type: 'approve', mode: 'acceptEdits' }],
    [finished('Shall I go on?'), 'No', { type: 'reply', text: 'No' }],
  ])('answers a plan or the end of a turn (%#)', async (ask, words, answer) => {
    const { options, answers, id } = await showing(ask);
    expect(options[1].words()).toBe(words);
    await options[1].press();
    expect(answers).toEqual([[id, answer]]);
  });

  test('keys number themselves in reading order, on each deck apart', async () => {
    const bench = makeBench();
    const spots = [{ row: 1 }, { column: 4 }, { column: 2 }, { device: 'other', row: 2 }];
    const keys = spots.map((spot) => bench.place('option', spot));
    await settle();
    expect(wordsOn(keys)).toEqual(['3', '2', '1', '1']);
    bench.deck.disappear(keys[2].id);
    await settle();
    expect(wordsOn(keys.slice(0, 2))).toEqual(['2', '1']);
  });
});

describe('the dial', () => {
  test('turns through requests, and allows the one it has rested on', async () => {
    const { dial, hold, answers } = await showing(command('make one'));
    const [, third] = [hold(command('make two'), 'docs'), hold(command('make three'), 'api')];
    dial.turn(-1);
    await dial.press(150);
    await settle();
    expect(dial.words()).toBe('api · Bash 3 / 3 make three Allow');
    expect(answers).toEqual([]);
    await dial.press();
    expect(answers).toEqual([[third, { type: 'allow' }]]);
  });

  test('turns through options to Send', async () => {
    const { dial, answers, id } = await showing(TWO_QUESTIONS);
    for (const ticks of [1, 2, 5]) {
      dial.turn(ticks);
      await settle();
      await pressEach(dial);
    }
    expect(answers).toEqual([[id, { type: 'choose', answers: [['Blue'], ['Types']] }]]);
  });

  test('goes past the last option to the next request, and a touch opens the island', async () => {
    const { dial, hold, deck, sent } = await showing(finished('Go on?'));
    const other = hold(finished('And this?'), 'docs');
    for (const ticks of [1, 1, 1, 1]) await Promise.resolve(dial.turn(ticks)).then(settle);
    sent.length = 0;
    deck.control(dial.id).touch();
    await settle();
    expect(sent.slice(0, 2)).toEqual([{ type: 'select', id: other }, { type: 'show' }]);
    expect(sent.filter(({ type }) => type === 'answer')).toEqual([]);
  });
});

describe('Session, Usage and Quiet', () => {
  test('a session keeps its key as others come and go, and a script gets none', async () => {
    const bench = makeBench();
    const keys = bench.row('session', 3);
    bench.start('script', { host: 'headless' });
    for (const name of ['shop', 'docs', 'api']) bench.start(name);
    await settle();
    bench.store.endSession('shop', 'settled-elsewhere');
    await settle();
    expect(wordsOn(keys)).toEqual(['', 'docs working', 'api working']);
    for (const name of ['web', 'infra']) bench.start(name);
    bench.store.endSession('docs', 'settled-elsewhere');
    await settle();
    bench.disconnect();
    bench.connect();
    await settle();
    expect(wordsOn(keys)).toEqual(['web working', 'infra working', 'api working']);
  });

  test("Session makes its session's request the current one", async () => {
    const bench = makeBench();
    const keys = bench.row('session', 3);
    const [, second] = [bench.hold(command('one')), bench.hold(command('two'), 'docs'), bench.start('api')];
    await settle();
    await pressEach(keys[1], keys[2]);
    expect(bench.store.snapshot().currentId).toBe(second);
    expect([keys[1].words(), keys[1].signals, keys[2].signals]).toEqual(['docs waiting', ['ok'], ['ok']]);
  });

  test('Usage cycles, and shows no figure for a window that has been reset', async () => {
    const bench = makeBench();
    const key = bench.place('usage');
    bench.start('shop');
    const usage = { fiveHour: { percent: 42 }, sevenDay: { percent: 18, resetsAt: Date.now() - 1 } };
    takeReading(bench.store, { sessionId: 'shop', context: 61, usage });
    await settle();
    const seen = [];
    for (let turn = 0; turn < 4; turn++) {
      seen.push(key.words());
      await pressEach(key);
    }
    expect(seen).toEqual(['42% 5 h', '– 7 d', '61% context shop', '42% 5 h']);
  });

  test('Quiet toggles Do Not Disturb', async () => {
    const { place, store } = makeBench();
    const key = place('quiet');
    await pressEach(key);
    expect([key.words(), store.shared.preferences.quietUntil]).toEqual(['Quiet on', FOREVER]);
    await pressEach(key);
    expect([key.words(), store.shared.preferences.quietUntil]).toEqual(['Quiet off', null]);
  });
});
