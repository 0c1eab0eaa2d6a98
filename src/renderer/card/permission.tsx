import { type ReactNode, useEffect, useState } from 'react';
import { type OfferOf, offerOf, SCOPE_WORDS, type Scope } from '../../core/offers.ts';
import type { Risk } from '../../core/risk/risk.ts';
import { client } from '../hub.ts';
import { Code } from '../text.tsx';
import { changeDraft, useView } from '../view.ts';
import { answer, useHotkey } from './answer.ts';
import { ApproveButton } from './approve-button.tsx';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';
import { Risks } from './risks.tsx';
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
  const { id, summary } = request;
  const command = useText(id, 'edit');
  const [checked, setChecked] = useState<{ readonly command: string; readonly risks: readonly Risk[] }>({
    command: summary,
    risks: request.risks,
  });
  useEffect(
    () =>
      void client.call({ type: 'assess', id, command }).then(
        (risks) => setChecked({ command, risks }),
        () => {},
      ),
    [id, command],
  );
  // A hold accepts only the risks that were on show for this very text.
  const allow = (isHeld: boolean): void =>
    answer(
      request,
      command === summary ? { type: 'allow' } : { type: 'edit', command },
      isHeld && checked.command === command,
    );
  return (
    <>
      <Field draftKey={id} name="edit" label="Run this instead" isCode onSend={() => allow(false)} />
      <Risks risks={checked.risks} />
      <footer className="row">
        <CancelButton request={request} />
        <span className="grow" />
        <ApproveButton key={command} isRisky={checked.risks.length > 0} onApprove={allow}>
          Allow as edited
        </ApproveButton>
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
      <Risks risks={request.risks} />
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
          <ApproveButton
            isRisky={request.risks.length > 0}
            onApprove={(isHeld) => answer(request, { type: 'allow' }, isHeld)}
          >
            {allow.label}
            <AllowHint />
          </ApproveButton>
        )}
      </footer>
    </>
  );
}
