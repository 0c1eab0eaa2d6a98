import { type CSSProperties, type ReactNode, useEffect } from 'react';
import { currentRequest, isBlocking } from '../../core/attention.ts';
import { Card } from '../card/card.tsx';
import { desktop } from '../desktop.ts';
import { REPLY_FOLD_MS } from '../follow-hub.ts';
import { client, useHub } from '../hub.ts';
import { Sessions } from '../sessions/sessions.tsx';
import { LazySettings } from '../settings/lazy-settings.tsx';
import { Advice } from '../text.tsx';
import { draftKey, hasText, open, type Panel, send, useView } from '../view.ts';
import { NoticeBar } from './notice-bar.tsx';
import { isActive, Pill } from './pill.tsx';
import { Setup } from './setup.tsx';
import { useFoldTimer } from './use-fold-timer.ts';
import { useMorph } from './use-morph.ts';

const FOLD_MS = 30_000;

const PANELS: Record<Panel, () => ReactNode> = {
  pill: Pill,
  card: Card,
  sessions: Sessions,
  setup: Setup,
  settings: LazySettings,
};

function setPointerOn(isPointerOn: boolean): void {
  desktop?.send.pointer(isPointerOn);
  useView.setState({ isPointerOn });
  const { isCardOwed, keyboard, panel } = useView.getState();
  if (!isPointerOn && isCardOwed && !keyboard && panel === 'sessions' && client.state.currentId) open('card');
}

function Island(): ReactNode {
  const { shell, content } = useMorph();
  const status = useHub((hub) => hub.status);
  const current = useHub(currentRequest);
  const newestId = useHub((hub) => hub.requests.findLast(isBlocking)?.id);
  const panel = useView((view) => view.panel);
  const notch = useView((view) => view.notch);
  const isPointerOn = useView((view) => view.isPointerOn);
  const hasKeyboard = useView((view) => view.keyboard !== undefined);
  const hasDraft = useView((view) => current !== undefined && hasText(view.drafts[draftKey(current)]));

  const pinnedId = panel === 'card' && current && (isPointerOn || hasKeyboard || hasDraft) ? current.id : undefined;
  useEffect(() => {
    if (!pinnedId) return undefined;
    send({ type: 'pin', id: pinnedId });
    return () => void client.call({ type: 'pin', id: null }).catch(() => {});
  }, [pinnedId]);

  // An island that goes from under the pointer gets no leave event.
  useEffect(() => () => setPointerOn(false), []);

  const isBrief = panel === 'card' && current?.kind === 'reply' && !pinnedId;
  const folds = (panel === 'card' || panel === 'sessions') && !hasKeyboard;
  useFoldTimer(shell, folds ? (isBrief ? REPLY_FOLD_MS : FOLD_MS) : undefined, `${panel} ${current?.id} ${newestId}`);

  const Shown = PANELS[panel];
  const notchSize =
    notch && ({ '--notch-width': `${notch.width}px`, '--notch-height': `${notch.height}px` } as CSSProperties);
  return (
    <div
      ref={shell}
      className={notch ? 'island notched' : 'island'}
      style={notchSize}
      aria-busy={status.type === 'connecting'}
      onPointerEnter={() => setPointerOn(true)}
      onPointerLeave={() => setPointerOn(false)}
    >
      <div ref={content} className="content">
        {status.type === 'offline' ? (
          <p className="panel dim" role="alert">
            <Advice text={status.reason} />
          </p>
        ) : (
          <Shown />
        )}
        <NoticeBar />
      </div>
      <p className="unseen" aria-live="polite">
        {current && <span key={current.id}>Claude Code has a {current.kind} request for you.</span>}
      </p>
    </div>
  );
}

export function Stage(): ReactNode {
  const isAway = useView((view) => view.isAway);
  const isResting = useView((view) => view.panel === 'pill' && !view.notice);
  const mayHide = useHub((hub) => hub.preferences.hideWhenIdle && !hub.sessions.some(isActive));
  return isAway || (desktop && isResting && mayHide) ? null : <Island />;
}
