import { Moon } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isAtWork, waitingCount } from '../../core/attention.ts';
import type { Session, SessionState } from '../../core/model.ts';
import { useHub } from '../hub.ts';
import { Prose } from '../text.tsx';
import { expand, useView } from '../view.ts';
import { StateDot } from './state-dot.tsx';
import { useSteady } from './use-steady.ts';

const COUNTED: readonly SessionState[] = ['waiting', 'working', 'done', 'failed'];
const FLASH_MS = 4000;
const STEP_MS = 1000;

export const isActive = (session: Session): boolean => isAtWork(session) || session.isUnseen;

/** Steps can change faster than anyone reads, and each change moves the island. */
function Step({ step }: { readonly step: string }): ReactNode {
  return <Prose text={useSteady(step, STEP_MS)} />;
}

/** Two halves, so that they can stand on either side of a notch. */
type Halves = [ReactNode, ReactNode];

function oneSession({ state, label, step, modeNote }: Session): Halves {
  return [
    <>
      <StateDot state={state} />
      <b className="ellipsis">
        <Prose text={label} />
      </b>
    </>,
    <>
      <span className="dim ellipsis">
        <Step key={state} step={step} />
      </span>
      {modeNote && state === 'working' && <span className="chip mode">{modeNote}</span>}
    </>,
  ];
}

function counts(active: readonly Session[]): Halves {
  const shown = COUNTED.flatMap((state) => {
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
  return [shown.slice(0, 2), shown.length > 2 && shown.slice(2)];
}

function halves(active: readonly Session[], waiting: number, flashId: string | undefined, isQuiet: boolean): Halves {
  const count = waiting > 0 && <b key="count">{waiting} waiting</b>;
  if (isQuiet) return [<Moon key="quiet" size={11} role="img" className="dim" aria-label="Do Not Disturb" />, count];
  if (count) return [<StateDot key="dot" state="waiting" />, count];
  if (active.length === 0) return [<StateDot key="dot" state="idle" />, null];
  const named = active.find(({ id, isUnseen }) => (isUnseen ? id === flashId : active.length === 1));
  return named ? oneSession(named) : counts(active);
}

export function Pill(): ReactNode {
  const sessions = useHub((hub) => hub.sessions);
  const waiting = useHub(waitingCount);
  const isQuiet = useHub((hub) => hub.preferences.quietUntil !== null);
  const flashId = useView((view) => view.flashId);
  useEffect(() => {
    const timer =
      flashId === undefined ? undefined : setTimeout(() => useView.setState({ flashId: undefined }), FLASH_MS);
    return () => clearTimeout(timer);
  }, [flashId]);

  const active = sessions.filter(isActive);
  const [left, right] = halves(active, waiting, flashId, isQuiet);
  return (
    <button
      type="button"
      className={(isQuiet || active.length === 0) && waiting === 0 ? 'pill resting' : 'pill'}
      onClick={expand}
    >
      <span className="row half">{left}</span>
      {right && <span className="row half">{right}</span>}
    </button>
  );
}
