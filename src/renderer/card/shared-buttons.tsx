import { ChevronDown, Keyboard, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Request } from '../../core/model.ts';
import { offerOf } from '../../core/offers.ts';
import { isMac } from '../desktop.ts';
import { useHub } from '../hub.ts';
import { canType, leaveField, takeKeyboard } from '../keyboard.ts';
import { changeDraft, useView } from '../view.ts';
import { answer, useHotkey } from './answer.ts';
import { ArmedButton } from './arming.tsx';
import { Field, useText } from './field.tsx';

export interface CardProps {
  readonly request: Request;
}

const KEY_SIGNS = new Map([
  ['Control', '⌃'],
  ['Alt', '⌥'],
  ['Shift', '⇧'],
  ['Command', '⌘'],
]);

export function AllowHint(): ReactNode {
  const keys = useHub((hub) => (hub.desktop && !hub.desktop.hotkeyProblems.allow ? hub.preferences.hotkeys.allow : ''));
  return (
    keys && (
      <kbd aria-hidden="true" title={`Hotkey: ${keys}`}>
        {isMac ? (
          keys
            .split('+')
            .map((key) => KEY_SIGNS.get(key) ?? key)
            .join('')
        ) : (
          <Keyboard size={13} />
        )}
      </kbd>
    )
  );
}

export function TerminalButton({
  request,
  isCompact = false,
}: CardProps & { readonly isCompact?: boolean }): ReactNode {
  const label = offerOf(request, 'terminal')?.label;
  return (
    label && (
      <ArmedButton className="button quiet" label={label} onPress={() => answer(request, { type: 'terminal' })}>
        {isCompact ? <SquareTerminal size={16} /> : label}
      </ArmedButton>
    )
  );
}

export function openForm({ id }: Request, form: 'deny' | 'edit'): void {
  changeDraft(id, { form });
  // Deny and stop needs no typing, so on the desktop that form waits for a click in its field.
  if ((canType || form === 'edit') && !useView.getState().keyboard) takeKeyboard(form);
}

export function CancelButton({ request }: CardProps): ReactNode {
  const cancel = (): void => {
    changeDraft(request.id, { form: undefined });
    leaveField();
  };
  return (
    <button type="button" className="button quiet" onClick={cancel}>
      Back
    </button>
  );
}

export function DenyButton({ request }: CardProps): ReactNode {
  const offer = offerOf(request, 'deny');
  useHotkey('deny', request, offer && { type: 'deny' });
  return (
    offer && (
      <span className="split">
        <ArmedButton className="button" onPress={() => answer(request, { type: 'deny' })}>
          {offer.label}
        </ArmedButton>
        <button
          type="button"
          className="button"
          aria-label="Give a reason, or stop"
          title="Give a reason, or stop"
          onClick={() => openForm(request, 'deny')}
        >
          <ChevronDown size={13} />
        </button>
      </span>
    )
  );
}

export function DenyForm({ request }: CardProps): ReactNode {
  const message = useText(request.id, 'deny');
  const offer = offerOf(request, 'deny');
  const deny = (): void => answer(request, { type: 'deny', message });
  return (
    <>
      <Field draftKey={request.id} name="deny" label="Tell Claude why" onSend={deny} />
      <footer className="row">
        <CancelButton request={request} />
        <span className="grow" />
        {offer?.canStop && (
          <ArmedButton className="button" onPress={() => answer(request, { type: 'deny', message, stop: true })}>
            {offer.label} and stop
          </ArmedButton>
        )}
        <ArmedButton className="button primary" onPress={deny}>
          {message.trim() ? `${offer?.label} with this reason` : offer?.label}
        </ArmedButton>
      </footer>
    </>
  );
}
