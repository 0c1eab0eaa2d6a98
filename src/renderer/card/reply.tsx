import { type ReactNode, useEffect, useState } from 'react';
import type { ReplyRoute } from '../../core/model.ts';
import { offerOf } from '../../core/offers.ts';
import { desktop } from '../desktop.ts';
import { client, useHub } from '../hub.ts';
import { jump } from '../island/jump-button.tsx';
import { draftKey, warn } from '../view.ts';
import { answer } from './answer.ts';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';
import type { CardProps } from './shared-buttons.tsx';

const ROUTE_WORDS: Record<ReplyRoute, string> = {
  typed: 'Typed into the terminal as your own message.',
  note: 'Claude gets this as a note, and may ask again.',
};

/** Which way the reply will go. It is looked at again when typing begins, since the terminal may have changed. */
function Route({ request, text }: CardProps & { readonly text: string }): ReactNode {
  const { id, sessionId } = request;
  const terminal = useHub((hub) => hub.sessions.find((session) => session.id === sessionId)?.terminal);
  const mayType = useHub((hub) => hub.preferences.typeReplies);
  const [route, setRoute] = useState<ReplyRoute>();
  const hasText = text !== '';
  useEffect(() => void client.call({ type: 'route', id }).then(setRoute, () => {}), [id, hasText, terminal, mayType]);
  const copyAndGo = async (): Promise<void> => {
    if (desktop) desktop.send.copy(text);
    else await navigator.clipboard.writeText(text);
    jump(sessionId);
  };
  return (
    <p className="row dim small route">
      {route && ROUTE_WORDS[route]}
      {route === 'note' && terminal && hasText && (
        <button type="button" className="chip end" onClick={() => void copyAndGo().catch(warn)}>
          Copy and go to the terminal
        </button>
      )}
      {!hasText && (
        <ArmedButton className="chip end" onPress={() => answer(request, { type: 'terminal' })}>
          {offerOf(request, 'terminal')?.label}
        </ArmedButton>
      )}
    </p>
  );
}

export function ReplyActions({ request }: CardProps): ReactNode {
  const typed = useText(draftKey(request), 'reply');
  const offer = offerOf(request, 'reply');
  const reply = (text: string): void => answer(request, { type: 'reply', text });
  const buttons = typed.trim()
    ? [[offer?.label, typed] as const]
    : (offer?.quick ?? []).map((text) => [text, text] as const);
  return (
    <>
      <footer className="row bottom">
        <Field draftKey={draftKey(request)} name="reply" label="Reply" onSend={() => typed.trim() && reply(typed)} />
        {buttons
          .map(([label, text], index) => (
            <ArmedButton key={label} className={index === 0 ? 'button primary' : 'button'} onPress={() => reply(text)}>
              {label}
            </ArmedButton>
          ))
          .reverse()}
      </footer>
      <Route request={request} text={typed} />
    </>
  );
}
