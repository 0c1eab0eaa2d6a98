import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { ARMING_MS, HOLD_MS } from '../../src/core/contract.ts';
import { PAINT_MS } from '../../src/streamdeck-plugin/control.ts';
import { ABSENCE_MS } from '../../src/streamdeck-plugin/deck.ts';
import { TONES } from '../../src/streamdeck-plugin/image/face.ts';
import { asked, command, makeBench, pass, settle } from '../support/deck-bench.ts';

const ALLOW = { type: 'allow' };
const SUBAGENT = { subagent: { id: 'agent', type: 'Explore' } };

async function twoWaiting(name = 'allow') {
  const bench = makeBench();
  const key = bench.place(name);
  const [first, second] = [bench.hold(command('make one')), bench.hold(command('make two'), 'docs')];
  await settle();
  return { ...bench, bench, key, first, second };
}

describe('a press', () => {
  test('answers, ticks and is logged with its request', async () => {
    const { key, first, answers, log } = await twoWaiting();
    await key.press();
    expect(answers).toEqual([[first, ALLOW]]);
    expect(key.signals).toEqual(['ok']);
    expect(log).toEqual([`${first} deck: Allow pressed (allow), accepted`]);
  });

  test('is refused until the key has shown the request for the arming time', async () => {
    const bench = makeBench();
    const key = bench.place('allow');
    await settle();
    const id = bench.hold(command('make'));
    await pass(ARMING_MS - 1);
    await key.press(0);
    expect(bench.log).toEqual([`${id} deck: Allow pressed (allow), refused: not armed yet`]);
    await pass(1);
    await key.press(0);
    expect(key.signals).toEqual(['alert', 'ok']);
  });

  test('is refused on a key that has only just appeared, and on an unlit one', async () => {
    const { bench, answers } = await twoWaiting();
    const [late, always] = [bench.place('allow', { column: 1 }), bench.place('always')];
    await late.press();
    await settle();
    await always.press();
    expect([late.signals, always.signals, answers]).toEqual([['alert'], ['alert'], []]);
  });

  test('stays armed while other requests arrive', async () => {
    const { bench, key, first, answers } = await twoWaiting('dial');
    bench.hold(command('make three'), 'api');
    await key.press();
    expect(answers).toEqual([[first, ALLOW]]);
  });

  test('that bounces never answers the next request, even one that looks the same', async () => {
    const gaps = fc.array(fc.integer({ min: 0, max: 95 }), { minLength: 1, maxLength: 4 });
    const bounces = fc.asyncProperty(gaps, async (waits) => {
      const bench = makeBench();
      const key = bench.place('allow');
      const first = bench.hold(command('make'));
      bench.hold(command('make'));
      await settle();
      await key.press(0);
      for (const wait of waits) await pass(wait).then(() => key.press(0));
      expect(bench.answers).toEqual([[first, ALLOW]]);
    });
    await fc.assert(bounces, { seed: 4, numRuns: 30 });
  });

  test('that is held, or repeats, answers once', async () => {
    const { key, first, answers } = await twoWaiting();
    for (let repeat = 0; repeat < 5; repeat++) {
      key.down();
      await settle();
    }
    key.up();
    await settle();
    expect(answers).toEqual([[first, ALLOW]]);
  });

  test('that loses a race with the island is told so, and leaves the next request alone', async () => {
    const { key, store, first, second, answers, log } = await twoWaiting('deny');
    key.down();
    store.answer(first, ALLOW, 'island');
    await settle();
    key.up();
    await settle();
    expect(answers).toEqual([[first, ALLOW]]);
    expect(store.snapshot().currentId).toBe(second);
    expect(key.signals).toEqual(['alert']);
    expect(log.at(-1)).toMatch(`${first} deck: Deny pressed (deny), refused: `);
  });

  test('answers what was painted, when the current request has changed since', async () => {
    const { key, store, second, answers, first } = await twoWaiting('deny');
    key.down();
    store.select(second);
    await pass(200);
    key.up();
    await pass(0);
    expect(answers).toEqual([[first, { type: 'deny' }]]);
  });

  test('in a multi-action does nothing', async () => {
    const { bench, first, answers, log } = await twoWaiting();
    const macro = bench.place('allow', { isInMultiAction: true });
    await settle();
    await macro.press();
    expect([macro.signals, macro.images, answers]).toEqual([['alert'], [], []]);
    expect(log).toEqual([`${first} deck: Allow pressed, refused: in a multi-action`]);
  });

  test('does nothing while the screen is locked, even if it began before', async () => {
    const { key, bench, store, sent } = await twoWaiting('deny');
    const allow = bench.place('allow');
    await settle();
    key.down();
    store.share({ isLocked: true });
    await pass(HOLD_MS);
    await allow.press();
    expect(allow.words()).toBe('Allow locked');
    expect([key.signals, allow.signals]).toEqual([['alert'], ['alert']]);
    expect(sent.filter(({ type }) => type === 'answer')).toEqual([]);
  });

  test('made while offline is never replayed', async () => {
    const { key, bench, answers } = await twoWaiting();
    bench.disconnect();
    await settle();
    expect(key.words()).toBe('Allow Cay is off');
    key.down();
    bench.connect();
    await settle();
    key.up();
    await settle();
    expect([key.words(), key.signals, answers]).toEqual(['Allow make one', ['alert'], []]);
  });

  test.each([
    ['a lost connection', (bench) => [bench.disconnect(), bench.connect()]],
    ['sleep', ({ deck }) => deck.wake()],
    ['unplugging', ({ deck }) => deck.setPlugged('deck', false)],
    ['a page turn', ({ deck }, key) => deck.disappear(key.id)],
  ])('under way is dropped by %s', async (_, interrupt) => {
    const { key, bench, answers } = await twoWaiting('deny');
    key.down();
    interrupt(bench, key);
    await pass(2 * HOLD_MS);
    bench.deck.control(key.id)?.up();
    await settle();
    expect(answers).toEqual([]);
  });
});

describe('a hold', () => {
  test('on Deny also stops the turn, and its release denies nothing more', async () => {
    const { key, first, answers } = await twoWaiting('deny');
    await key.press(3 * HOLD_MS);
    expect(answers).toEqual([[first, { type: 'deny', stop: true }]]);
  });

  test.each(['allow', 'always', 'dial'])('on %s is the only way to approve a risky request', async (name) => {
    const bench = makeBench();
    const key = bench.place(name);
    const id = bench.hold({ ...asked('PermissionRequest.Bash'), risks: [{ reason: 'Deletes files' }] });
    await settle();
    const resting = key.images.at(-1);
    expect(resting).toContain(TONES.risky.ground);
    expect(key.words()).toContain('Hold');

    await key.press(HOLD_MS - 1);
    expect(key.images.at(-1)).not.toBe(resting);
    await settle();
    expect([key.images.at(-1), key.signals, bench.answers]).toEqual([resting, ['alert'], []]);
    await key.hold();
    expect(bench.sent.filter(({ type }) => type === 'answer')).toMatchObject([{ id, acceptsRisks: true }]);
    expect(bench.answers).toHaveLength(1);
  });
});

describe('presence', () => {
  async function heldForTheDeck(devices = ['deck']) {
    const bench = makeBench();
    const keys = devices.map((device) => bench.place('allow', { device }));
    await pass(0);
    bench.hold(command('make'), 'shop', SUBAGENT);
    return { ...bench, keys, isHeld: () => bench.store.isHolding('shop') };
  }

  test('takes an answer key that is visible', async () => {
    const bench = makeBench();
    for (const name of ['request', 'session', 'usage', 'quiet']) bench.place(name);
    bench.place('allow', { isInMultiAction: true });
    await settle();
    expect(bench.hold(command('make'), 'shop', SUBAGENT)).toBeUndefined();
    bench.place('deny');
    await pass(0);
    expect(bench.hold(command('make'), 'shop', SUBAGENT)).toBeDefined();
  });

  test('outlasts a page turn, but not a page without answer keys', async () => {
    const { deck, keys, place, isHeld } = await heldForTheDeck();
    deck.disappear(keys[0].id);
    await pass(ABSENCE_MS - 1);
    const next = place('deny');
    await settle();
    expect(isHeld()).toBe(true);
    deck.disappear(next.id);
    await pass(ABSENCE_MS);
    expect(isHeld()).toBe(false);
  });

  test('ends with the last of two decks, and returns when one is plugged in', async () => {
    const { deck, isHeld, hold, answers } = await heldForTheDeck(['left', 'right']);
    deck.setPlugged('left', false);
    await settle();
    expect(isHeld()).toBe(true);
    deck.setPlugged('right', false);
    await settle();
    expect([isHeld(), answers]).toEqual([false, []]);
    deck.setPlugged('left', true);
    await pass(0);
    expect(hold(command('make'), 'shop', SUBAGENT)).toBeDefined();
  });
});

describe('painting', () => {
  test('touches only keys that are visible and have changed, and stops altogether when idle', async () => {
    const bench = makeBench();
    const [allow, quiet] = [bench.place('allow'), bench.place('quiet')];
    const [gone, unplugged] = [bench.place('deny'), bench.place('allow', { device: 'other' })];
    bench.deck.disappear(gone.id);
    bench.deck.setPlugged('other', false);
    await settle();
    const id = bench.hold(command('make'));
    await settle();
    bench.store.release(id, 'settled-elsewhere');
    await settle();
    expect([allow, quiet, gone, unplugged].map(({ images }) => images.length)).toEqual([3, 1, 1, 1]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('happens ten times a second at most, and ends on the newest state', async () => {
    const bench = makeBench();
    const key = bench.place('usage');
    for (let percent = 0; percent <= 100; percent++) {
      bench.store.share({ usage: { fiveHour: { percent } } });
      await pass(7);
    }
    await pass(PAINT_MS);
    const gaps = key.paintedAt.slice(1).map((at, index) => at - key.paintedAt[index]);
    expect(Math.min(...gaps)).toBe(100);
    expect(key.words()).toBe('100% 5 h');
  });
});
