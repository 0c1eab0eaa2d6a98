import type { ReactNode } from 'react';
import { offersOf, plainAllow } from '../../core/offers.ts';
import { answer, useHotkey } from './answer.ts';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';
import { AllowHint, type CardProps, TerminalButton } from './shared-buttons.tsx';

export function PlanActions({ request }: CardProps): ReactNode {
  const message = useText(request.id, 'feedback');
  const sendFeedback = (): void => answer(request, { type: 'deny', message });
  const hasFeedback = message.trim() !== '';
  useHotkey('allow', request, hasFeedback ? undefined : plainAllow(request));
  useHotkey('deny', request, { type: 'deny', message });
  return (
    <>
      <div className="row bottom">
        <Field
          draftKey={request.id}
          name="feedback"
          label="Tell Claude what to change"
          onSend={() => hasFeedback && sendFeedback()}
        />
        <ArmedButton className={hasFeedback ? 'button primary' : 'button'} onPress={sendFeedback}>
          {hasFeedback ? 'Send' : 'Keep planning'}
        </ArmedButton>
        <TerminalButton request={request} isCompact />
      </div>
      <footer className="row">
        <span className="dim grow">Approve:</span>
        {offersOf(request, 'approve')
          .map(({ mode, label }, index) => (
            <ArmedButton
              key={mode}
              className={index === 0 && !hasFeedback ? 'button primary' : 'button'}
              onPress={() => answer(request, { type: 'approve', mode })}
            >
              {label}
              {index === 0 && !hasFeedback && <AllowHint />}
            </ArmedButton>
          ))
          .reverse()}
      </footer>
    </>
  );
}
