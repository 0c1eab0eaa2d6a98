import { type KeyboardEvent, type ReactNode, useContext, useEffect, useLayoutEffect, useRef } from 'react';
import { desktop } from '../desktop.ts';
import { canType, takeKeyboard } from '../keyboard.ts';
import { changeDraft, useView } from '../view.ts';
import { Armed } from './arming.tsx';

interface Props {
  readonly draftKey: string;
  readonly name: string;
  readonly label: string;
  /** In code, Enter starts a line and Control+Enter sends. */
  readonly isCode?: boolean;
  readonly onSend: () => void;
}

export const useText = (draftKey: string, name: string): string =>
  useView((view) => view.drafts[draftKey]?.texts?.[name] ?? '');

/** A text box that grows with what is typed. A click on it is what asks for the keyboard. */
export function Field({ draftKey, name, label, isCode = false, onSend }: Props): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = useText(draftKey, name);
  const isWanted = useView((view) => view.keyboard?.field === name);
  const isArmed = useContext(Armed);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = '0';
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);
  useEffect(() => {
    if (!isWanted || !box.current || document.activeElement === box.current) return;
    box.current.focus();
    box.current.selectionStart = box.current.value.length;
  }, [isWanted]);

  const onKeyDown = (event: KeyboardEvent): void => {
    // Safari ends a composition before this event, and marks the event only by its key code.
    const isComposing = event.nativeEvent.isComposing || event.keyCode === 229;
    if (event.key !== 'Enter' || isComposing || event.shiftKey || (isCode && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    if (isArmed && !event.repeat) onSend();
  };
  return (
    <textarea
      ref={box}
      rows={1}
      dir={isCode ? 'ltr' : 'auto'}
      className={isCode ? 'well code' : 'well'}
      aria-label={label}
      placeholder={`${label}…`}
      value={text}
      readOnly={!canType}
      onChange={({ target }) => changeDraft(draftKey, { texts: { [name]: target.value } })}
      onClick={() => desktop && !useView.getState().keyboard && takeKeyboard(name)}
      onBlur={() => !desktop && useView.setState({ keyboard: undefined })}
      onKeyDown={onKeyDown}
    />
  );
}
