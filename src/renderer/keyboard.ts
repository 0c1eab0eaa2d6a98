/** Taking the keyboard when asked, and giving it back. The island's own window can never have it; its twin can. */

import { currentRequest, neighbour } from '../core/attention.ts';
import { type State } from '../core/contract.ts';
import type { HotkeyAction } from '../core/preferences.ts';
import { desktop, role } from './desktop.ts';
import { client, useHub } from './hub.ts';
import { jump } from './island/jump-button.tsx';
import { open, send, useView, type View } from './view.ts';

export const canType = role !== 'island';

/** A card that is on show hears the answering hotkeys here. */
export const hotkeys = new EventTarget();

function handOver(change: Partial<View>): void {
  const { isAway: _, notch: __, ...view } = useView.getState();
  desktop?.send.handOver({ ...view, ...change });
}

/** For one field, or with none for the whole island. */
export function takeKeyboard(field?: string, change: Partial<View> = {}): void {
  const keyboard = { field, requestId: client.state.currentId };
  if (canType) useView.setState({ ...change, keyboard });
  if (role === 'island' || role === 'fixed') handOver({ ...change, keyboard });
}

function giveKeyboardBack(): void {
  const { keyboard, isAway } = useView.getState();
  if (!keyboard || isAway) return;
  useView.setState({ keyboard: undefined });
  if (role === 'typing') handOver({});
}

/** Gives the keyboard back if it was taken for one field only. */
export function leaveField(): void {
  if (useView.getState().keyboard?.field !== undefined) giveKeyboardBack();
}

function adopt(view: unknown): void {
  useView.setState({ keyboard: undefined, ...(view as Partial<View>), isAway: false });
  setTimeout(() => desktop?.send.adopted(), 50); // once it is drawn, so that the island never blinks
  // The request may have been settled while this window was loading.
  const { panel, keyboard } = useView.getState();
  if (panel === 'card' && !client.state.currentId) open('pill');
  else if (keyboard?.requestId !== client.state.currentId) leaveField();
}

function move(steps: number): void {
  const next = neighbour(client.state.requests, client.state.currentId, steps);
  if (next) send({ type: 'select', id: next.id });
}

function sessionToJumpTo(hub: State): string | undefined {
  const wanting = hub.sessions.find(({ state, isUnseen }) => state === 'waiting' || isUnseen);
  return currentRequest(hub)?.sessionId ?? (wanting ?? hub.sessions.find(({ terminal }) => terminal))?.id;
}

function onHotkey(action: HotkeyAction): void {
  const { panel, keyboard } = useView.getState();
  if (action === 'open') {
    if (keyboard) open('pill');
    else takeKeyboard(undefined, { panel: client.state.currentId ? 'card' : 'sessions' });
  } else if (action === 'jump') {
    const sessionId = sessionToJumpTo(client.state);
    if (sessionId) jump(sessionId);
  } else if (action === 'next') {
    if (panel === 'card') move(1);
  } else {
    const isFlagged = Boolean(currentRequest(client.state)?.risks.length);
    // A flagged request takes a press-and-hold, so the hotkey only opens it.
    if (action === 'allow' && isFlagged) open('card');
    else hotkeys.dispatchEvent(new Event(action));
  }
}

function onKeyDown({ key, target, isComposing }: KeyboardEvent): void {
  const { panel, keyboard } = useView.getState();
  if (isComposing) return;
  if (key === 'Escape') {
    if (keyboard?.field === undefined) open('pill');
    if (target instanceof HTMLElement) target.blur();
    giveKeyboardBack();
  }
  const steps = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
  if (steps && panel === 'card' && !(target instanceof HTMLTextAreaElement)) move(steps);
}

export function listenForKeys(): void {
  addEventListener('keydown', onKeyDown);
  desktop?.on.blur(giveKeyboardBack);
  desktop?.on.hotkey(onHotkey);
  desktop?.on.leave(() => useView.setState({ isAway: true, isPointerOn: false }));
  desktop?.on.adopt(adopt);
  useView.subscribe(({ panel }, before) => panel === 'pill' && before.panel !== 'pill' && giveKeyboardBack());
  // Keys meant for one card must not land on the next.
  useHub.subscribe(({ currentId }, before) => {
    if (currentId !== before.currentId) leaveField();
  });
}
