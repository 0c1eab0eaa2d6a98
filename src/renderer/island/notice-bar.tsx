import { type ReactNode, useEffect } from 'react';
import { useHub } from '../hub.ts';
import { Prose } from '../text.tsx';
import { useView } from '../view.ts';

const SHOWN_MS = 8000;

const dismiss = (): void => useView.setState({ notice: undefined });

export function NoticeBar(): ReactNode {
  const notice = useView((view) => view.notice);
  const label = useHub((hub) => hub.sessions.find(({ id }) => id === notice?.sessionId)?.label);
  useEffect(() => {
    const timer = notice && setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div role="status">
      {notice && (
        <button type="button" className={`notice ${notice.tone}`} onClick={dismiss}>
          <Prose text={label ? `${label}: ${notice.text}` : notice.text} />
        </button>
      )}
    </div>
  );
}
