import type { KeyboardEvent, ReactNode } from 'react';
import { FOREVER, HOTKEY_ACTIONS, type HotkeyAction, QUIET_SPANS, quietEnd } from '../../core/preferences.ts';
import { isMac } from '../desktop.ts';
import { useHub } from '../hub.ts';
import { acceleratorOf } from './accelerator.ts';
import { Group, prefer, Setting, Switch } from './controls.tsx';

const HOTKEY_LABELS: Record<HotkeyAction, string> = {
  allow: 'Allow',
  deny: 'Deny',
  next: 'Next request',
  open: 'Open the island',
  jump: 'Go to the terminal',
};

function Hotkey({ action }: { readonly action: HotkeyAction }): ReactNode {
  const hotkeys = useHub((hub) => hub.preferences.hotkeys);
  const problem = useHub((hub) => hub.desktop?.hotkeyProblems[action]);
  const record = (event: KeyboardEvent): void => {
    const keys = event.key === 'Backspace' ? '' : acceleratorOf(event, isMac);
    if (keys === undefined) return;
    event.preventDefault();
    prefer({ hotkeys: { ...hotkeys, [action]: keys } });
  };
  return (
    <Setting
      label={HOTKEY_LABELS[action]}
      hint={
        problem && (
          <span className="warning" role="alert">
            {problem}
          </span>
        )
      }
    >
      <input readOnly value={hotkeys[action]} placeholder="Off" onKeyDown={record} />
    </Setting>
  );
}

function Quiet(): ReactNode {
  const until = useHub((hub) => hub.preferences.quietUntil);
  const choose = (span: number): void => prefer({ quietUntil: span ? quietEnd(Date.now(), span) : null });
  return (
    <Setting label="Do Not Disturb" hint="No sound and no card, only the count.">
      <select
        value={until === null ? 0 : until === FOREVER ? FOREVER : 'timed'}
        onChange={({ target }) => choose(Number(target.value))}
      >
        <option value={0}>Off</option>
        {until !== null && until !== FOREVER && (
          <option value="timed">Until {new Date(until).toLocaleTimeString([], { timeStyle: 'short' })}</option>
        )}
        {QUIET_SPANS.map(([label, span]) => (
          <option key={label} value={span}>
            {label}
          </option>
        ))}
      </select>
    </Setting>
  );
}

export function General(): ReactNode {
  const { display, position, mutedProjects } = useHub((hub) => hub.preferences);
  const displays = useHub((hub) => hub.desktop?.displays);
  const choices = [
    { id: 'primary', label: 'The main display' },
    { id: 'pointer', label: 'The one with the pointer' },
    ...(displays ?? []),
  ];
  return (
    <>
      <Group title="Attention">
        <Switch name="sounds" label="Sounds" />
        <Quiet />
        {mutedProjects.map((project) => (
          <Setting key={project} label={`Muted: ${project}`}>
            <button
              type="button"
              className="button small"
              onClick={() => prefer({ mutedProjects: mutedProjects.filter((other) => other !== project) })}
            >
              Unmute
            </button>
          </Setting>
        ))}
      </Group>
      {displays && (
        <>
          <Group title="Island">
            <Setting label="Display">
              <select value={display} onChange={({ target }) => prefer({ display: target.value })}>
                {choices.map(({ id, label }) => (
                  <option key={id} value={id}>
                    {label}
                  </option>
                ))}
                {!choices.some(({ id }) => id === display) && (
                  <option value={display}>A display that is unplugged</option>
                )}
              </select>
            </Setting>
            <Setting label="Position" hint="Move it clear of menu bar icons.">
              <input
                type="range"
                min={-100}
                max={100}
                step={10}
                value={position}
                onChange={({ target }) => prefer({ position: target.valueAsNumber })}
              />
            </Setting>
            <Switch name="hideWhenIdle" label="Hide when idle" />
            <Switch
              name="hideFromScreenSharing"
              label="Hide from screen sharing"
              hint="Windows and macOS only, and some capture tools ignore it."
            />
            <Switch name="startAtLogin" label="Start at login" />
          </Group>
          <Group title="Hotkeys: click one and press its new keys, or Backspace for none">
            {HOTKEY_ACTIONS.map((action) => (
              <Hotkey key={action} action={action} />
            ))}
          </Group>
        </>
      )}
      <Group title="Claude Code">
        <Switch
          name="typeReplies"
          label="Type replies into the terminal"
          hint="Where that is safe, a reply then arrives as your own message."
        />
        <Switch
          name="passStatusLine"
          label="Read usage through my own status line"
          hint="Its output stays the same, even when Cay is not running."
        />
      </Group>
    </>
  );
}
