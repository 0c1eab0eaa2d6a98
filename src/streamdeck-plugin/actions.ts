/** Every action of the plugin. The manifest, its icons and the running keys are all made from this table. */

import type { Key } from './behaviour.ts';
import { allowKey, alwaysKey, denyKey } from './keys/answers.ts';
import { dial } from './keys/dial.ts';
import { modeKey, stopKey } from './keys/guard.ts';
import { optionKey } from './keys/options.ts';
import { requestKey } from './keys/request.ts';
import { quietKey, sessionKey, usageKey } from './keys/status.ts';

export const PLUGIN_UUID = 'dev.cay.streamdeck';
/** The one item in the touch strip's layout. */
export const STRIP_ITEM = 'strip';

export interface Action {
  readonly name: string;
  readonly tooltip: string;
  /** A stroked path on a 20 by 20 grid, for the list of actions. */
  readonly icon: string;
  readonly key: Key;
  /** While one is visible, the hub counts the deck as a place to answer. */
  readonly canAnswer?: true;
  readonly isDial?: true;
}

export const ACTIONS = {
  allow: {
    name: 'Allow',
    tooltip: 'Allows the current request, or sends the options you picked.',
    icon: 'M3 11l5 5 9-11',
    key: allowKey,
    canAnswer: true,
  },
  always: {
    name: 'Always',
    tooltip: 'Allows the current request and makes the lasting change that the key names.',
    icon: 'M1 11l4 4 8-10M10 14l1 1 8-10',
    key: alwaysKey,
    canAnswer: true,
  },
  deny: {
    name: 'Deny',
    tooltip: 'Denies the current request. Hold to stop the turn as well.',
    icon: 'M4 4l12 12M16 4L4 16',
    key: denyKey,
    canAnswer: true,
  },
  request: {
    name: 'Request',
    tooltip: 'Shows the current request. Press for the next; hold to open it in the island.',
    icon: 'M3 5l5 5-5 5M11 15h6',
    key: requestKey,
  },
  option: {
    name: 'Option',
    tooltip: 'A choice of a question, a way to approve a plan, or Yes or No. Place several.',
    icon: 'M3 5h1M8 5h9M3 10h1M8 10h9M3 15h1M8 15h9',
    key: optionKey,
    canAnswer: true,
  },
  session: {
    name: 'Session',
    tooltip: 'A session and its state. Press for its request; hold for its terminal. Place several.',
    icon: 'M2 4h16v12H2zM2 8h16',
    key: sessionKey,
  },
  usage: {
    name: 'Usage',
    tooltip: 'Shows 5-hour, 7-day or context usage. Press for the next.',
    icon: 'M4 17v-5M10 17V3M16 17V8',
    key: usageKey,
  },
  quiet: {
    name: 'Quiet',
    tooltip: 'Turns Do Not Disturb on and off.',
    icon: 'M9 3a7 7 0 1 0 8 8 6 6 0 0 1-8-8z',
    key: quietKey,
  },
  mode: {
    name: 'Mode',
    tooltip: "Shows the guard level and the session's permission mode. Press for the next level.",
    icon: 'M10 2l7 3v5c0 4-3 7-7 8-4-1-7-4-7-8V5z',
    key: modeKey,
  },
  stop: {
    name: 'Stop',
    tooltip: 'Hold to stop the session that it names before its next tool call.',
    icon: 'M4 4h12v12H4z',
    key: stopKey,
  },
  dial: {
    name: 'Dial',
    tooltip: 'Turn through requests and options, and press to choose.',
    icon: 'M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M10 10l3-3',
    key: dial,
    canAnswer: true,
    isDial: true,
  },
} as const satisfies Record<string, Action>;

export type ActionId = keyof typeof ACTIONS;

export const uuidOf = (id: string): string => `${PLUGIN_UUID}.${id}`;

export const findAction = (uuid: string): Action | undefined =>
  Object.entries(ACTIONS).find(([id]) => uuidOf(id) === uuid)?.[1];
