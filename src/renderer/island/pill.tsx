import type { ReactNode } from 'react';
import type { Session, SessionState } from '../../core/model.ts';
import { useHub } from '../hub.ts';
import { Prose } from '../text.tsx';
import { expand } from '../view.ts';
import { StateDot } from './state-dot.tsx';

const COUNTED: readonly SessionState[] = ['waiting', 'working', 'done', 'failed'];

/** Two halves, so that they can stand on either side of a notch. */
function halves(active: readonly Session[], waiting: number): [ReactNode, ReactNode] {
  const [only] = active;
  if (waiting > 0) return [<StateDot key="dot" state="waiting" />, <b key="count">{waiting} waiting</b>];
  if (!only) return [<StateDot key="dot" state="idle" />, null];
  if (active.length === 1) {
    return [
      <>
        <StateDot state={only.state} />
        <b className="ellipsis">
          <Prose text={only.label} />
        </b>
      </>,
      <>
        <span className="dim ellipsis">
          <Prose text={only.step} />
        </span>
        {only.modeNote && <span className="chip mode">{only.modeNote}</span>}
      </>,
    ];
  }
  const counts = COUNTED.flatMap((state) => {
    const count = active.filter((session) => session.state === state).length;
    return count === 0 ? (
      []
    ) : (
      <span key={state} className="row count">
        <StateDot state={state} />
        {count}
      </span>
    );
  });
  return [counts.slice(0, 2), counts.length > 2 && counts.slice(2)];
}

export function Pill(): ReactNode {
  const sessions = useHub((hub) => hub.sessions);
  const waiting = useHub((hub) => hub.requests.length);
  const active = sessions.filter(({ state }) => state !== 'idle');
  const [left, right] = halves(active, waiting);
  return (
    <button type="button" className={active.length + waiting === 0 ? 'pill resting' : 'pill'} onClick={expand}>
      <span className="row half">{left}</span>
      {right && <span className="row half">{right}</span>}
    </button>
  );
}
