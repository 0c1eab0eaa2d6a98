import { isAtWork } from '../../core/attention.ts';
import { GUARD_LEVELS, GUARD_WORDS, guardedFolder, guardFor, withGuard } from '../../core/guard.ts';
import type { Session } from '../../core/model.ts';
import { type Key, unlit, type View } from '../behaviour.ts';
import { sessionOf } from './subject.ts';

/** The session that asks, else the one whose key was last pressed, else the first at work, else the first. */
function sessionInHand({ state, request, memory }: View): Session | undefined {
  const attended = state.sessions.filter(({ host }) => host !== 'headless');
  return (
    sessionOf(state, request) ??
    attended.find(({ id }) => id === memory.sessionId) ??
    attended.find((session) => session.state === 'working') ??
    attended[0]
  );
}

/** It changes the level that applies to that session: its project's if that has one, and otherwise the one for all. */
export const modeKey: Key = (view) => {
  const { guards } = view.state.preferences;
  const session = sessionInHand(view);
  const level = guardFor(guards, session ?? {});
  const next = GUARD_LEVELS[(GUARD_LEVELS.indexOf(level) + 1) % GUARD_LEVELS.length];
  const changes = { guards: withGuard(guards, next, guardedFolder(guards, session ?? {})) };
  return {
    face: {
      layout: 'label',
      tone: level === 'follow' ? 'plain' : 'attention',
      title: GUARD_WORDS[level].name,
      detail: session?.mode ?? 'guard',
      note: session?.label,
    },
    press: { name: `guard ${next}`, commands: [{ type: 'prefer', changes }], isBrowsing: true },
  };
};

export const stopKey: Key = (view) => {
  const session = sessionInHand(view);
  if (!session || !isAtWork(session)) return unlit('Stop');
  if (session.isStopping) return unlit('Stopping', session.label);
  return {
    face: { layout: 'label', tone: 'failed', title: 'Stop', detail: session.label, note: 'hold' },
    hold: { name: 'stop', commands: [{ type: 'stop', sessionId: session.id }] },
  };
};
