import { useContext, useEffect } from 'react';
import type { Answer } from '../../core/commands.ts';
import type { Request } from '../../core/model.ts';
import { client } from '../hub.ts';
import { hotkeys } from '../keyboard.ts';
import { draftKey, dropDraft, warn } from '../view.ts';
import { Armed } from './arming.tsx';

/** The draft goes only once the hub has taken the answer. */
export function answer(request: Request, given: Answer, acceptsRisks = false): void {
  client
    .call({ type: 'answer', id: request.id, answer: given, acceptsRisks })
    .then(() => dropDraft(draftKey(request)), warn);
}

/** Gives this answer on a global hotkey, for as long as the calling card is on show and armed. */
export function useHotkey(action: 'allow' | 'deny', request: Request, given: Answer | undefined): void {
  const isArmed = useContext(Armed);
  useEffect(() => {
    if (!isArmed || !given) return undefined;
    const press = (): void => answer(request, given);
    hotkeys.addEventListener(action, press);
    return () => hotkeys.removeEventListener(action, press);
  }, [action, request, given, isArmed]);
}
