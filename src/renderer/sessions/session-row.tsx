import { memo, type ReactNode, useEffect, useState } from 'react';
import { asksSomething, isAtWork, isBlocking } from '../../core/attention.ts';
import { GUARD_WORDS, guardFor } from '../../core/guard.ts';
import type { Request, Session } from '../../core/model.ts';
import { duration, plural } from '../../core/text.ts';
import { useHub } from '../hub.ts';
import { JumpButton } from '../island/jump-button.tsx';
import { StateDot } from '../island/state-dot.tsx';
import { Prose } from '../text.tsx';
import { open, send, useView } from '../view.ts';
import { Detail } from './detail.tsx';

function Elapsed({ since }: { readonly since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return duration(now - since);
}

function showRequest({ id }: Request): void {
  send({ type: 'select', id });
  open('card');
}

export const SessionRow = memo(function SessionRow({ session }: { readonly session: Session }): ReactNode {
  const { id, state, tasks, subagents, context } = session;
  const isOpen = useView((view) => view.openSessionId === id);
  const request = useHub(
    ({ requests }) =>
      requests.find((each) => each.sessionId === id && isBlocking(each)) ??
      requests.find((each) => each.sessionId === id),
  );
  const level = useHub((hub) => guardFor(hub.preferences.guards, session));
  const guardNote =
    level !== 'follow' && (session.host === 'headless' ? 'Unguarded: headless' : `Guard: ${GUARD_WORDS[level].name}`);
  const note = [session.isStopping && isAtWork(session) && 'Stopping', guardNote || session.modeNote]
    .filter(Boolean)
    .join(' · ');
  const facts = [
    tasks && `${tasks.done} of ${plural(tasks.total, 'task')}`,
    subagents.length > 0 && plural(subagents.length, 'subagent'),
    context !== undefined && `context ${context}%`,
  ].filter(Boolean);
  return (
    <div className="listed">
      <div className="row">
        <button
          type="button"
          className="session grow"
          aria-expanded={isOpen}
          onClick={() => useView.setState({ openSessionId: isOpen ? undefined : id })}
        >
          <StateDot state={state === 'done' && !session.isUnseen ? 'idle' : state} />
          <span className="row">
            <b className="ellipsis">
              <Prose text={session.label} />
            </b>
            {session.branch && (
              <span className="dim ellipsis">
                <Prose text={session.branch} />
              </span>
            )}
            <span className="dim end figures">
              {state} <Elapsed since={session.since} />
            </span>
          </span>
          <span className="row dim">
            <span className="ellipsis grow">
              <Prose
                text={request && !isBlocking(request) && asksSomething(request) ? 'Asks you a question' : session.step}
              />
            </span>
            <span className="figures small">{facts.join(' · ')}</span>
          </span>
          {note && <span className="dim small">{note}</span>}
        </button>
        <JumpButton sessionId={id} />
        {request && (
          <button type="button" className="button small" onClick={() => showRequest(request)}>
            {isBlocking(request) ? 'Answer' : 'Reply'}
          </button>
        )}
      </div>
      {session.warning && <p className="warning inset">{session.warning}</p>}
      {session.undelivered && (
        <p className="well inset kept">
          <Prose text={session.undelivered} />
        </p>
      )}
      {isOpen && <Detail session={session} />}
    </div>
  );
});
