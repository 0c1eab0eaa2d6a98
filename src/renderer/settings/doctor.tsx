import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Check } from '../../core/doctor.ts';
import { client } from '../hub.ts';
import { Advice } from '../text.tsx';
import { useFetched } from '../use-fetched.ts';

const ICONS = { ok: CircleCheck, note: Info, fault: CircleAlert };

const examine = (): Promise<readonly Check[]> => client.call({ type: 'doctor' });

export function Doctor(): ReactNode {
  const [run, setRun] = useState(0);
  const { value: checks, error } = useFetched(examine, run);
  return (
    <>
      <p className="row dim">
        {error ?? (checks ? 'Each link between Claude Code and you.' : 'Checking…')}
        <button type="button" className="button small end" onClick={() => setRun(run + 1)}>
          Check again
        </button>
      </p>
      <ul className="group checks">
        {checks?.map(({ name, status, text, fix }, index) => {
          const Icon = ICONS[status];
          return (
            <li key={index} className="row setting">
              <Icon size={16} className={status} role="img" aria-label={status} />
              <span className="grow">
                <b>{name}</b>
                <span className="dim hint">
                  <Advice text={text} />
                </span>
                {fix && (
                  <span className="hint">
                    <Advice text={fix} />
                  </span>
                )}
              </span>
            </li>
          );
        })}
      </ul>
    </>
  );
}
