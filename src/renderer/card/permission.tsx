import type { ReactNode } from 'react';
import { type OfferOf, offerOf, SCOPE_WORDS, type Scope } from '../../core/offers.ts';
import { Code } from '../text.tsx';
import { changeDraft, useView } from '../view.ts';
import { answer, useHotkey } from './answer.ts';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';
import { Scroller } from './scroller.tsx';
import { AllowHint, CancelButton, type CardProps, DenyButton, openForm, TerminalButton } from './shared-buttons.tsx';

/** Exactly what the lasting answer changes, and where that is kept. */
function Grants({
  request,
  offer,
  scope,
}: CardProps & { readonly offer: OfferOf<'always'>; readonly scope: Scope }): ReactNode {
  const { label, grants, scopes } = offer;
  const next = scopes[(scopes.indexOf(scope) + 1) % scopes.length];
  const where = scope === 'everywhere' ? '' : 'for ';
  return (
    <div className="grants dim">
      <Scroller label={`What ${label} changes`}>
        <p>
          “{label}”
          {grants.map(({ verb, what }, index) => (
            <span key={index}>
              {index > 0 && ' and'} {verb !== grants[index - 1]?.verb && verb}{' '}
              <code>
                <Code text={what} />
              </code>
            </span>
          ))}{' '}
          {where}
          {scopes.length === 1 ? (
            SCOPE_WORDS[scope]
          ) : (
            <button
              type="button"
              className="chip"
              title="Change where it is kept"
              onClick={() => changeDraft(request.id, { scope: next })}
            >
              {SCOPE_WORDS[scope]} ↻
            </button>
          )}
        </p>
      </Scroller>
    </div>
  );
}

export function EditForm({ request }: CardProps): ReactNode {
  const command = useText(request.id, 'edit');
  const allow = (): void =>
    answer(request, command === request.summary ? { type: 'allow' } : { type: 'edit', command });
  return (
    <>
      <Field draftKey={request.id} name="edit" label="Run this instead" isCode onSend={allow} />
      <footer className="row">
        <CancelButton request={request} />
        <ArmedButton className="button primary end" onPress={allow}>
          Allow as edited
        </ArmedButton>
      </footer>
    </>
  );
}

export function PermissionActions({ request }: CardProps): ReactNode {
  const [allow, always, edit] = [offerOf(request, 'allow'), offerOf(request, 'always'), offerOf(request, 'edit')];
  const draft = useView((view) => view.drafts[request.id]);
  const scope = draft?.scope ?? always?.scopes[0] ?? 'session';
  useHotkey('allow', request, allow && { type: 'allow' });
  const beginEdit = (): void => {
    changeDraft(request.id, { texts: { edit: draft?.texts?.edit ?? request.summary } });
    openForm(request, 'edit');
  };
  return (
    <>
      {always && <Grants request={request} offer={always} scope={scope} />}
      <footer className="row">
        <DenyButton request={request} />
        {edit && (
          <button type="button" className="button quiet" onClick={beginEdit}>
            {edit.label}
          </button>
        )}
        <TerminalButton request={request} isCompact={always !== undefined} />
        <span className="grow" />
        {always && (
          <ArmedButton className="button" onPress={() => answer(request, { type: 'always', scope })}>
            {always.label}
          </ArmedButton>
        )}
        {allow && (
          <ArmedButton className="button primary" onPress={() => answer(request, { type: 'allow' })}>
            {allow.label}
            <AllowHint />
          </ArmedButton>
        )}
      </footer>
    </>
  );
}
