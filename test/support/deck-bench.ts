/** The plugin's deck wired to a real store, in one process and on a clock that the test turns. */
import { onTestFinished, vi } from 'vitest';
import { askOf } from '../../src/claude/asks.ts';
import { replyAskOf } from '../../src/claude/replies.ts';
import { Client } from '../../src/core/client.ts';
import { ARMING_MS, HOLD_MS } from '../../src/core/contract.ts';
import { Store } from '../../src/core/store/store.ts';
import { commandHandlers } from '../../src/hub/clients/handlers.ts';
import { openPeer } from '../../src/hub/clients/peer.ts';
import { ACTIONS } from '../../src/streamdeck-plugin/actions.ts';
import { PAINT_MS } from '../../src/streamdeck-plugin/control.ts';
import { Deck } from '../../src/streamdeck-plugin/deck.ts';
import { groundOf, wordsOf } from './deck-images.ts';
import { bashRequest, fixture } from './fixtures.ts';

export const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
/** Long enough for every key to be painted and armed. */
export const settle = () => pass(2 * PAINT_MS + ARMING_MS);

export const asked = (payload) => askOf(typeof payload === 'string' ? fixture(payload) : payload).ask;
export const command = (text) => asked(bashRequest(text));
export const finished = (message) => replyAskOf({ last_assistant_message: message }).ask;

export function makeBench() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const clock = {
    now: () => Date.now(),
    after(milliseconds, run) {
      const timer = setTimeout(() => run(), milliseconds);
      return () => clearTimeout(timer);
    },
  };
  let count = 0;
  const store = new Store(clock, () => `request-${++count}`);
  const deck = new Deck(clock);
  const [log, sent, answers] = [[], [], []];
  const handlers = commandHandlers({
    store,
    log: { write: (line) => line.includes('pressed') && log.push(line) },
    tracker: { status: async () => ({ status: 'waiting' }) },
    preferences: { change: (changes) => store.share({ preferences: { ...store.shared.preferences, ...changes } }) },
    link: () => '',
  });
  const originOf = (sessionId, more) => ({ sessionId, cwd: `/home/me/${sessionId}`, host: 'terminal', ...more });

  const bench = {
    store,
    deck,
    log,
    /** Every command that reached the hub, and every [request id, answer] that reached an agent. */
    sent,
    answers,
    connect() {
      const client = new Client((message) => {
        sent.push(message.command);
        queueMicrotask(() => peer.receive(JSON.parse(JSON.stringify(message))));
      });
      const peer = openPeer(store, handlers, new Set(), 'deck', (message) => client.receive(message));
      deck.link(client);
      bench.disconnect = () => {
        peer.close();
        client.drop('Gone.');
        deck.link('Cay is off');
      };
    },
    start: (sessionId, more) => store.report(originOf(sessionId, more), { type: 'prompted', prompt: 'Go' }),
    hold: (ask, sessionId = 'shop', more = {}) => {
      const respond = (answer) => answer && answers.push([id, answer]);
      const id = store.hold(originOf(sessionId, more), ask, { respond, body: async () => [] });
      return id;
    },
    place: (name, { device = 'deck', column = 0, row = 0, isInMultiAction = false } = {}) => {
      const id = `${name} ${device} ${column},${row} ${isInMultiAction}`;
      const key = {
        id,
        images: [],
        paintedAt: [],
        signals: [],
        words: () => wordsOf(key.images.at(-1)),
        ground: () => groundOf(key.images.at(-1)),
        down: () => deck.control(id).down(),
        up: () => deck.control(id).up(),
        turn: (ticks) => deck.control(id).turn(ticks),
        async press(milliseconds = 20) {
          key.down();
          await pass(milliseconds);
          key.up();
          await pass(0);
        },
        hold: () => key.press(HOLD_MS),
      };
      deck.appear({
        id,
        action: ACTIONS[name],
        device,
        position: isInMultiAction ? undefined : { column, row },
        paint(image) {
          key.images.push(image);
          key.paintedAt.push(Date.now());
        },
        showAccepted: () => key.signals.push('ok'),
        showRefused: () => key.signals.push('alert'),
      });
      return key;
    },
    row: (name, length, options) => Array.from({ length }, (_, column) => bench.place(name, { column, ...options })),
  };
  bench.connect();
  return bench;
}
