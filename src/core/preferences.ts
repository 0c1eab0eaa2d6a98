import type { Guards } from './guard.ts';

export const HOTKEY_ACTIONS = ['allow', 'deny', 'next', 'open', 'jump'] as const;
export type HotkeyAction = (typeof HOTKEY_ACTIONS)[number];

/** `quietUntil` for Do Not Disturb that lasts until it is turned off. */
export const FOREVER = Number.MAX_SAFE_INTEGER;

export const QUIET_SPANS = [
  ['For 30 minutes', 1_800_000],
  ['For 2 hours', 7_200_000],
  ['Until turned off', FOREVER],
] as const;

export const quietEnd = (now: number, span: number): number => Math.min(FOREVER, now + span);

export interface Preferences {
  readonly sounds: boolean;
  /** Do Not Disturb: when it ends, in epoch milliseconds, or null while it is off. */
  readonly quietUntil: number | null;
  readonly mutedProjects: readonly string[];
  /** Electron accelerators. An empty one is turned off. */
  readonly hotkeys: Readonly<Record<HotkeyAction, string>>;
  readonly startAtLogin: boolean;
  /** "primary", "pointer", or a display's id. */
  readonly display: string;
  /** From -100 (the left edge) through 0 (the centre) to 100. */
  readonly position: number;
  readonly hideWhenIdle: boolean;
  readonly hideFromScreenSharing: boolean;
  /** Read usage through the user's own status line. */
  readonly passStatusLine: boolean;
  /** Deliver a reply as a typed message, where that is safe. */
  readonly typeReplies: boolean;
  readonly guards: Guards;
  /** 0 keeps no history. */
  readonly historyDays: number;
}

export function defaultPreferences(isMac: boolean): Preferences {
  // Elsewhere Control+Alt is AltGr, which many layouts type letters with.
  const chord = isMac ? 'Control+Alt' : 'Alt+Shift';
  return {
    sounds: true,
    quietUntil: null,
    mutedProjects: [],
    hotkeys: { allow: `${chord}+Y`, deny: `${chord}+N`, next: `${chord}+J`, open: `${chord}+K`, jump: `${chord}+T` },
    startAtLogin: false,
    display: 'primary',
    position: 0,
    hideWhenIdle: false,
    hideFromScreenSharing: false,
    passStatusLine: false,
    typeReplies: true,
    guards: { all: 'follow', projects: {} },
    historyDays: 90,
  };
}
