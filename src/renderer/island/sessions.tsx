import { memo, type ReactNode, useEffect, useState } from 'react';
import type { Session } from '../../core/model.ts';
import { duration, plural } from '../../core/text.ts';
import { client, useHub } from '../hub.ts';
import { Prose } from '../text.tsx';
import { open, send } from '../view.ts';
import { FoldButton } from './fold-button.tsx';
import { StateDot } from './state-dot.tsx';

function Elapsed({ since }: { readonly since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return duration(now - since);
}

function showRequestOf(sessionId: string): void {
  const request = client.state.requests.find((waiting) => waiting.sessionId === sessionId);
  if (!request) return;
  send({ type: 'select', id: request.id });
  open('card');
}

const SessionRow = memo(function SessionRow({ session }: { readonly session: Session }): ReactNode {
  return (
    <li>
      <button type="button" className="session" onClick={() => showRequestOf(session.id)}>
        <StateDot state={session.state} />
        <span className="row">
          <b className="ellipsis">
            <Prose text={session.label} />
          </b>
          {session.branch && (
            <span className="dim ellipsis">
              <Prose text={session.branch} />
            </span>
          )}
          {session.modeNote && <span className="chip">{session.modeNote}</span>}
          <span className="dim end figures">
            {session.state} <Elapsed since={session.since} />
          </span>
        </span>
        <span className="dim ellipsis">
          <Prose text={session.step} />
        </span>
        {session.warning && <span className="warning">{session.warning}</span>}
      </button>
    </li>
  );
});

export function Sessions(): ReactNode {
  const sessions = useHub((hub) => hub.sessions);
  const isConnected = useHub((hub) => hub.connections.length > 0);
  return (
    <section className="panel sessions" aria-label="Sessions">
      <header className="row dim">
        {sessions.length === 0 ? 'No sessions' : plural(sessions.length, 'session')}
        <button type="button" className="link end" onClick={() => open('setup')}>
          {isConnected ? 'Connection' : 'Connect…'}
        </button>
        <FoldButton />
      </header>
      {sessions.length === 0 ? (
        <p className="dim">
          {isConnected ? 'Run claude in a terminal, and it appears here.' : 'Cay is not connected to Claude Code.'}
        </p>
      ) : (
        <ul>
          {sessions.map((session) => (
            <SessionRow key={session.id} session={session} />
          ))}
        </ul>
      )}
    </section>
  );
}
