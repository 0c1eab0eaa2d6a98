import type { CSSProperties, ReactNode } from 'react';
import { Card } from '../card/card.tsx';
import { desktop } from '../desktop.ts';
import { useHub } from '../hub.ts';
import { type Panel, useView } from '../view.ts';
import { NoticeBar } from './notice-bar.tsx';
import { Pill } from './pill.tsx';
import { Sessions } from './sessions.tsx';
import { Setup } from './setup.tsx';
import { useFoldTimer } from './use-fold-timer.ts';
import { useMorph } from './use-morph.ts';

const FOLD_MS = 30_000;

const PANELS: Record<Panel, () => ReactNode> = { pill: Pill, card: Card, sessions: Sessions, setup: Setup };

export function Island(): ReactNode {
  const { shell, content } = useMorph();
  const status = useHub((hub) => hub.status);
  const newestId = useHub((hub) => hub.requests.at(-1)?.id);
  const panel = useView((view) => view.panel);
  const notch = useView((view) => view.notch);
  useFoldTimer(shell, panel === 'card' || panel === 'sessions' ? FOLD_MS : undefined, `${panel} ${newestId}`);

  const Shown = PANELS[panel];
  const notchSize =
    notch && ({ '--notch-width': `${notch.width}px`, '--notch-height': `${notch.height}px` } as CSSProperties);
  return (
    <div
      ref={shell}
      className={notch ? 'island notched' : 'island'}
      style={notchSize}
      onPointerEnter={() => desktop?.send.pointer(true)}
      onPointerLeave={() => desktop?.send.pointer(false)}
    >
      <div ref={content} className="content">
        {status.type === 'offline' ? (
          <p className="panel dim" role="alert">
            {status.reason}
          </p>
        ) : (
          <Shown />
        )}
        <NoticeBar />
      </div>
    </div>
  );
}
