/** How the island opens and folds as the hub's state changes. */
import { asksSomething, currentRequest, isBlocking, needsSetup } from '../core/attention.ts';
import type { Change, State } from '../core/contract.ts';
import { announcedBy, cueFor } from '../core/display/cues.ts';
import type { Request, Settlement } from '../core/model.ts';
import { desktop, role } from './desktop.ts';
import { client } from './hub.ts';
import { play } from './sounds.ts';
import { draftKey, dropDraft, expand, hasText, open, useView } from './view.ts';

export const REPLY_FOLD_MS = 12_000;

const isQuiet = ({ preferences }: State): boolean => preferences.quietUntil !== null;

function arrived(request: Request, state: State): void {
  // A reply that is not current must not reopen a card that was folded away.
  if (isQuiet(state) || !asksSomething(request) || (!isBlocking(request) && state.currentId !== request.id)) return;
  const { panel, isPointerOn, keyboard } = useView.getState();
  const isInUse = panel === 'settings' || (panel === 'sessions' && (isPointerOn || keyboard));
  if (isInUse) useView.setState({ isCardOwed: true });
  else open('card');
}

/** The rest of the sentence must not reach the terminal, where Enter could say Yes to a dialog. */
function keepKeyboard(): void {
  const text = 'That request has gone, so your keys go nowhere. Press Esc to give the keyboard back.';
  useView.setState({ panel: 'sessions', keyboard: {}, notice: { tone: 'warning', text } });
}

function settled({ id, outcome, by }: Settlement, before: State, state: State): void {
  const { panel, drafts, keyboard } = useView.getState();
  const next = currentRequest(state);
  const isOldReply =
    next && !isBlocking(next) && Date.now() - next.createdAt > REPLY_FOLD_MS && !hasText(drafts[draftKey(next)]);
  const request = before.requests.find((other) => other.id === id);
  // Now, and not when the answer's call returns: by then the drafts have gone to the other window.
  const key = request && outcome === 'answered' && by === 'island' ? draftKey(request) : id;
  if (drafts[key]) dropDraft(key);
  const isTyping = desktop && keyboard && document.activeElement instanceof HTMLTextAreaElement;
  if (isTyping && !by && before.currentId === id) keepKeyboard();
  else if (panel === 'card' && (!next || (isOldReply && before.currentId === id))) open('pill');
}

function follow(change: Change, before: State, state: State): void {
  switch (change.type) {
    case 'request':
    case 'unhushed': {
      const request = announcedBy(change, state);
      return request && arrived(request, state);
    }
    case 'settled':
      return settled(change, before, state);
    case 'sessionEnded':
      return useView.getState().drafts[change.id] && dropDraft(change.id);
    case 'session': {
      const { id, isUnseen } = change.session;
      if (isUnseen && !before.sessions.find((session) => session.id === id)?.isUnseen)
        useView.setState({ flashId: id });
      return;
    }
    case 'notice':
      return useView.setState({ notice: change.notice });
    case 'show':
      return expand();
    case 'shared':
      if (useView.getState().panel === 'setup' && needsSetup(before) && !needsSetup(state)) open('pill');
      return;
    default:
  }
}

function cameOnline(state: State): void {
  open(
    needsSetup(state) && !state.currentId
      ? 'setup'
      : state.requests.some(isBlocking) && !isQuiet(state)
        ? 'card'
        : 'pill',
  );
  const clashes = Object.keys(state.desktop?.hotkeyProblems ?? {});
  if (clashes.length === 0) return;
  useView.setState({
    notice: { tone: 'warning', text: `These hotkeys do not work: ${clashes.join(', ')}. Choose others in Settings.` },
  });
}

export function followHub(): void {
  let { status, state: before } = client;
  client.subscribe((changes) => {
    const { state } = client;
    if (status !== client.status) cameOnline(state);
    for (const change of changes) follow(change, before, state);
    const cue = changes.map((change) => cueFor(change, before, state)).findLast(Boolean);
    if (cue && role !== 'typing') play(cue);
    [status, before] = [client.status, state];
  });
}
