import type { ReactNode } from 'react';
import type { Preferences } from '../../core/preferences.ts';
import type { PreferenceChanges } from '../../core/preferences-schema.ts';
import { useHub } from '../hub.ts';
import { send } from '../view.ts';

export const prefer = (changes: PreferenceChanges): void => send({ type: 'prefer', changes });

interface Labelled {
  readonly label: string;
  readonly hint?: ReactNode;
}

export function Group({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <section>
      <h2 className="dim">{title}</h2>
      <div className="group">{children}</div>
    </section>
  );
}

export function Setting({ label, hint, children }: Labelled & { readonly children: ReactNode }): ReactNode {
  return (
    <label className="row setting">
      <span className="grow">
        {label}
        {hint && <span className="dim small hint">{hint}</span>}
      </span>
      {children}
    </label>
  );
}

type Flag = { [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never }[keyof Preferences];

export function Switch({ name, ...labelled }: Labelled & { readonly name: Flag }): ReactNode {
  const isOn = useHub((hub) => hub.preferences[name]);
  return (
    <Setting {...labelled}>
      <input type="checkbox" role="switch" checked={isOn} onChange={() => prefer({ [name]: !isOn })} />
    </Setting>
  );
}
