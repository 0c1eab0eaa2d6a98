import { type ReactNode, useEffect, useState } from 'react';
import { GUARD_LEVELS, GUARD_WORDS, type GuardLevel, withGuard } from '../../core/guard.ts';
import type { LastingRule } from '../../core/history.ts';
import { baseName } from '../../core/text.ts';
import { client, useHub } from '../hub.ts';
import { Code } from '../text.tsx';
import { warn } from '../view.ts';
import { Group, prefer, Setting } from './controls.tsx';

function Level({ folder }: { readonly folder?: string }): ReactNode {
  const guards = useHub((hub) => hub.preferences.guards);
  const level = folder === undefined ? guards.all : guards.projects[folder];
  const choose = (value: string): void =>
    prefer({
      guards: withGuard(
        guards,
        GUARD_LEVELS.find((known): known is GuardLevel => known === value),
        folder,
      ),
    });
  return (
    <Setting
      label={folder === undefined ? 'All sessions' : baseName(folder)}
      hint={folder ?? `Asks about ${GUARD_WORDS[guards.all].asks}.`}
    >
      <select value={level ?? ''} onChange={({ target }) => choose(target.value)}>
        {folder !== undefined && <option value="">As for all sessions</option>}
        {GUARD_LEVELS.map((each) => (
          <option key={each} value={each}>
            {GUARD_WORDS[each].name}
          </option>
        ))}
      </select>
    </Setting>
  );
}

function Rules(): ReactNode {
  const [rules, setRules] = useState<readonly LastingRule[]>();
  const load = (): Promise<void> => client.call({ type: 'rules' }).then(setRules);
  useEffect(() => void load().catch(warn), []);
  return (
    <Group title="Rules that Always added">
      {rules?.length === 0 && (
        <p className="row setting dim">None. A rule kept for one session goes when that session ends.</p>
      )}
      {rules?.map(({ id, rule, settingsPath }) => (
        <div key={id} className="row setting">
          <span className="grow">
            <code>
              <Code text={rule} />
            </code>
            <span className="dim small hint">
              <Code text={settingsPath} />
            </span>
          </span>
          <button
            type="button"
            className="button small"
            onClick={() => void client.call({ type: 'revoke', id }).then(load).catch(warn)}
          >
            Revoke
          </button>
        </div>
      ))}
    </Group>
  );
}

export function Guard(): ReactNode {
  const projects = useHub((hub) => hub.preferences.guards.projects);
  const sessions = useHub((hub) => hub.sessions);
  const folders = new Set([...Object.keys(projects), ...sessions.flatMap(({ root }) => root ?? [])]);
  return (
    <>
      <Group title="Guard level: it works only while Cay runs, and is no sandbox">
        <Level />
        {[...folders].sort().map((folder) => (
          <Level key={folder} folder={folder} />
        ))}
      </Group>
      <Rules />
    </>
  );
}
