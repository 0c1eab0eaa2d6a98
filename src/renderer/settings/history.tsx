import { type ReactNode, useEffect, useState } from 'react';
import type { HistoryEntry } from '../../core/history.ts';
import { duration } from '../../core/text.ts';
import { client, useHub } from '../hub.ts';
import { Code, Prose } from '../text.tsx';
import { warn } from '../view.ts';
import { prefer } from './controls.tsx';

const SHOWN = 100;
const RETENTIONS = [
  [7, 'Keep a week'],
  [30, 'Keep 30 days'],
  [90, 'Keep 90 days'],
  [365, 'Keep a year'],
  [0, 'Keep nothing'],
] as const;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Entry({ entry }: { readonly entry: HistoryEntry }): ReactNode {
  const { at, project, what, risks, outcome, by, waitedMs, rule } = entry;
  return (
    <li className="setting">
      <p className="row small">
        <b className="ellipsis">
          <Prose text={project} />
        </b>
        <span className="dim grow">
          {outcome.replace('-', ' ')} · {by} · waited {duration(waitedMs)}
        </span>
        <span className="dim figures">{WHEN.format(Date.parse(at) || 0)}</span>
      </p>
      <pre>
        <Code text={what} />
      </pre>
      {risks.length > 0 && <p className="risks small">{risks.join(' · ')}</p>}
      {rule && (
        <p className="dim small">
          <Code text={rule} />
        </p>
      )}
    </li>
  );
}

export function History(): ReactNode {
  const [search, setSearch] = useState('');
  const [entries, setEntries] = useState<readonly HistoryEntry[]>();
  const [isClearing, setClearing] = useState(false);
  const days = useHub((hub) => hub.preferences.historyDays);
  const waiting = useHub((hub) => hub.requests.length);
  useEffect(() => {
    let isWanted = true;
    client.call({ type: 'history', search, limit: SHOWN }).then((found) => isWanted && setEntries(found), warn);
    return () => void (isWanted = false);
  }, [search, waiting, days]);
  const clear = (): void => {
    setClearing(!isClearing);
    if (isClearing) client.call({ type: 'clearHistory' }).then(() => setEntries([]), warn);
  };
  return (
    <>
      <div className="row">
        <input
          type="search"
          className="grow"
          aria-label="Search"
          placeholder="Search…"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <select
          className="narrow"
          aria-label="How long history is kept"
          value={days}
          onChange={({ target }) => prefer({ historyDays: Number(target.value) })}
        >
          {RETENTIONS.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button type="button" className="button small" onClick={clear} onBlur={() => setClearing(false)}>
          {isClearing ? 'Really clear' : 'Clear'}
        </button>
      </div>
      {entries?.length === 0 && <p className="dim">Nothing found.</p>}
      <ul className="group">
        {entries?.map((entry) => (
          <Entry key={entry.id + entry.at} entry={entry} />
        ))}
      </ul>
      {entries?.length === SHOWN && <p className="dim">These are the newest {SHOWN}. Search to find older ones.</p>}
    </>
  );
}
