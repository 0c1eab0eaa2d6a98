import { Moon, Settings } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Session, UsageWindow } from '../../core/model.ts';
import { FOREVER } from '../../core/preferences.ts';
import { plural } from '../../core/text.ts';
import { Gradually } from '../card/gradually.tsx';
import { desktop } from '../desktop.ts';
import { client, useHub } from '../hub.ts';
import { FoldButton } from '../island/fold-button.tsx';
import { open, send } from '../view.ts';
import { SessionRow } from './session-row.tsx';

function Meter({ name, window }: { readonly name: string; readonly window: UsageWindow | undefined }): ReactNode {
  const [openedAt] = useState(Date.now);
  if (!window || (window.resetsAt ?? Infinity) < openedAt) return null;
  const resets = window.resetsAt ? `Resets ${new Date(window.resetsAt).toLocaleString()}` : undefined;
  return (
    <label className="row meter figures" title={resets}>
      {name} <progress max={100} value={window.percent} /> {window.percent}%
    </label>
  );
}

/** What is marked has been seen once the list has been open. */
function markAllSeen(): void {
  for (const { id, isUnseen } of client.state.sessions) if (isUnseen) send({ type: 'seen', sessionId: id });
}

function openSettings(): void {
  open(desktop ? 'pill' : 'settings');
  desktop?.send.openSettings();
}

const drawSession = (session: Session): ReactNode => <SessionRow key={session.id} session={session} />;

export function Sessions(): ReactNode {
  const sessions = useHub((hub) => hub.sessions);
  const usage = useHub((hub) => hub.usage);
  const isConnected = useHub((hub) => hub.connections.length > 0);
  const isQuiet = useHub((hub) => hub.preferences.quietUntil !== null);
  useEffect(() => markAllSeen, []);
  return (
    <section className="panel sessions" aria-label="Sessions">
      <header className="row dim">
        <h1 className="count">{sessions.length === 0 ? 'No sessions' : plural(sessions.length, 'session')}</h1>
        <Meter name="5 h" window={usage.fiveHour} />
        <Meter name="7 d" window={usage.sevenDay} />
        <button
          type="button"
          className="icon end"
          aria-label="Do Not Disturb"
          title="Do Not Disturb"
          aria-pressed={isQuiet}
          onClick={() => send({ type: 'prefer', changes: { quietUntil: isQuiet ? null : FOREVER } })}
        >
          <Moon size={14} fill={isQuiet ? 'currentColor' : 'none'} />
        </button>
        <button type="button" className="icon" aria-label="Settings" title="Settings" onClick={openSettings}>
          <Settings size={14} />
        </button>
        <FoldButton />
      </header>
      {sessions.length > 0 ? (
        <div className="viewport">
          <Gradually items={sessions} batch={16} draw={drawSession} />
        </div>
      ) : (
        <p className="row dim">
          {isConnected ? 'Run claude in a terminal, and it appears here.' : 'Cay is not connected to Claude Code.'}
          {!isConnected && (
            <button type="button" className="button end" onClick={() => open('setup')}>
              Connect…
            </button>
          )}
        </p>
      )}
    </section>
  );
}
