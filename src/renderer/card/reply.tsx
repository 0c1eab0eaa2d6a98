import type { ReactNode } from 'react';
import { offerOf } from '../../core/offers.ts';
import { draftKey } from '../view.ts';
import { answer } from './answer.ts';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';
import type { CardProps } from './shared-buttons.tsx';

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
      <p className="dim small">Claude gets this as a note, not as your own message, and may ask again.</p>
    </>
  );
}
