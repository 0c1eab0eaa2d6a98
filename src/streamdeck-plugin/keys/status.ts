import { inTurn } from '../../core/attention.ts';
import type { UsageWindow } from '../../core/model.ts';
import { FOREVER } from '../../core/preferences.ts';
import { type Intent, type Key, unlit, type View } from '../behaviour.ts';
import { selecting } from './intents.ts';
import { sessionOf } from './subject.ts';

export const sessionKey: Key = ({ state, request: current, seats, slot }) => {
  const session = state.sessions.find(({ id }) => id === seats[slot]);
  if (!session) return unlit('');
  const own = state.requests.filter(({ sessionId }) => sessionId === session.id);
  const request = inTurn(own)[0] ?? (session.terminal ? undefined : own[0]);
  const remember = { sessionId: session.id };
  const jump: Intent | undefined = session.terminal
    ? { name: 'terminal', commands: [{ type: 'focus', sessionId: session.id }], remember }
    : undefined;
  const isMarked = current?.sessionId === session.id;
  return {
    face: { layout: 'label', tone: session.state, title: session.label, detail: session.state, isMarked },
    press: request ? { ...selecting(request), remember } : (jump ?? { name: 'choose', commands: [], remember }),
    hold: request && jump,
  };
};

/** A reading from before its window was reset says nothing about today. */
const percentOf = (window: UsageWindow | undefined, now: number): number | undefined =>
  (window?.resetsAt ?? Infinity) > now ? window?.percent : undefined;

/** The context of the session that is asking, or else the fullest. */
function contextOf({ state, request }: View): Reading {
  const read = state.sessions.filter(({ context }) => context !== undefined);
  const session = sessionOf(state, request) ?? read.sort((a, b) => (b.context ?? 0) - (a.context ?? 0))[0];
  return { name: 'context', percent: session?.context, note: session?.label };
}

interface Reading {
  readonly name: string;
  readonly percent: number | undefined;
  readonly note?: string;
}

function readingOf(view: View): Reading {
  const { state, slot, memory, now } = view;
  const windows = [
    { name: '5 h', percent: percentOf(state.usage.fiveHour, now) },
    { name: '7 d', percent: percentOf(state.usage.sevenDay, now) },
  ];
  return windows[(slot + memory.usageTurns) % (windows.length + 1)] ?? contextOf(view);
}

export const usageKey: Key = (view) => {
  const { name, percent, note } = readingOf(view);
  const level = percent ?? 0;
  return {
    face: {
      layout: 'label',
      tone: level >= 90 ? 'failed' : level >= 75 ? 'attention' : 'plain',
      title: percent === undefined ? '–' : `${Math.round(percent)}%`,
      detail: name,
      note,
      meter: percent === undefined ? undefined : percent / 100,
    },
    press: { name: 'cycle', commands: [], remember: { usageTurns: view.memory.usageTurns + 1 }, isBrowsing: true },
  };
};

export const quietKey: Key = ({ state }) => {
  const isQuiet = state.preferences.quietUntil !== null;
  const word = isQuiet ? 'on' : 'off';
  return {
    face: { layout: 'label', tone: isQuiet ? 'quiet' : 'idle', title: 'Quiet', detail: word },
    press: { name: 'toggle', commands: [{ type: 'prefer', changes: { quietUntil: isQuiet ? null : FOREVER } }] },
  };
};
