import { type ReactNode, useState } from 'react';
import { role } from '../desktop.ts';
import { useHub } from '../hub.ts';
import { FoldButton } from '../island/fold-button.tsx';
import { NoticeBar } from '../island/notice-bar.tsx';
import { Setup } from '../island/setup.tsx';
import { Doctor } from './doctor.tsx';
import { Guard } from './guard.tsx';
import { History } from './history.tsx';
import '../styles/settings.css';
import { General } from './general.tsx';

const TABS = { General, Guard, History, Connection: Setup, Doctor };

/** A window of its own in the desktop app, and a panel of the island in a browser. */
export function Settings(): ReactNode {
  const [tab, setTab] = useState<keyof typeof TABS>('General');
  const isOnline = useHub((hub) => hub.status.type === 'online');
  const Tab = TABS[tab];
  return (
    <section className={role === 'settings' ? 'settings' : 'panel settings'} aria-label="Settings">
      <h1 className="unseen">Settings</h1>
      <nav className="row">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
          <button
            key={name}
            type="button"
            className={name === tab ? 'button' : 'button quiet'}
            aria-current={name === tab}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
        <span className="grow" />
        {role !== 'settings' && <FoldButton />}
      </nav>
      <div className="tab">{isOnline && <Tab />}</div>
      {role === 'settings' && <NoticeBar />}
    </section>
  );
}
