/** The plugin's manifest, and the small files that it names. */
import { ACTIONS, type Action, PLUGIN_UUID, STRIP_ITEM, uuidOf } from '../../src/streamdeck-plugin/actions.ts';
import { unlit } from '../../src/streamdeck-plugin/behaviour.ts';
import { draw, STRIP } from '../../src/streamdeck-plugin/image/draw.ts';
import { PROFILES } from './profiles.ts';

const ALL = Object.entries<Action>(ACTIONS);
const STRIP_LAYOUT = 'layouts/strip.json';
const ISLAND_ICON = 'M6 6h8a4 4 0 0 1 0 8H6a4 4 0 0 1 0-8zM6 10h0.5';

const icon = (path: string, size: number): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="0 0 20 20"><path d="${path}" fill="none" stroke="#ffffff" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

function describeAction([id, { name, tooltip, isDial }]: [string, Action]): object {
  const gestures = { Rotate: 'Requests and options', Push: 'Choose', Touch: 'Open in the island' };
  return {
    UUID: uuidOf(id),
    Name: name,
    Tooltip: tooltip,
    Icon: `images/${id}-icon`,
    States: [{ Image: `images/${id}`, ShowTitle: false }],
    Controllers: [isDial ? 'Encoder' : 'Keypad'],
    Encoder: isDial && { layout: STRIP_LAYOUT, TriggerDescription: gestures },
    // A macro must not approve, and a title would cover what is being approved.
    SupportedInMultiActions: false,
    SupportedInKeyLogicActions: false,
    UserTitleEnabled: false,
  };
}

/** By path: text as it is, and anything else as JSON. */
export function manifestFiles(version: string): Record<string, string | object> {
  const images = ALL.flatMap(([id, action]) => [
    [`images/${id}-icon.svg`, icon(action.icon, 20)],
    [`images/${id}.svg`, draw(unlit(action.name).face)],
  ]);
  return {
    // It has no URL, which Elgato's validator would fetch.
    'manifest.json': {
      UUID: PLUGIN_UUID,
      Name: 'Cay',
      Category: 'Cay',
      Author: 'Cay',
      Description: "Answer Claude Code's prompts with a key. Needs the Cay app on the same computer.",
      Version: version,
      Icon: 'images/plugin',
      CategoryIcon: 'images/category',
      CodePath: 'bin/plugin.js',
      SDKVersion: 3,
      Software: { MinimumVersion: '7.1' },
      Nodejs: { Version: '24' },
      // Linux cannot be listed. OpenDeck runs a Node plugin that lists Windows.
      OS: [
        { Platform: 'mac', MinimumVersion: '12' },
        { Platform: 'windows', MinimumVersion: '10' },
      ],
      Actions: ALL.map(describeAction),
      Profiles: PROFILES.map(({ name, deviceType }) => ({
        Name: `profiles/${name}`,
        DeviceType: deviceType,
        DontAutoSwitchWhenInstalled: true,
        Readonly: false,
      })),
    },
    'bin/package.json': { type: 'commonjs' },
    [STRIP_LAYOUT]: {
      id: uuidOf(STRIP_ITEM),
      items: [{ key: STRIP_ITEM, type: 'pixmap', rect: [0, 0, STRIP.width, STRIP.height] }],
    },
    'images/category.svg': icon(ISLAND_ICON, 28),
    ...Object.fromEntries(images),
  };
}
