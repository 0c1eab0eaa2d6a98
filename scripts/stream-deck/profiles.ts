/** The ready-made pages. Elgato publishes no schema for these files: this follows what version 7 of its app exports. */
import { createHash } from 'node:crypto';
import { ACTIONS, type ActionId, PLUGIN_UUID, uuidOf } from '../../src/streamdeck-plugin/actions.ts';

type Row = readonly (ActionId | null)[];

export interface Profile {
  readonly name: string;
  readonly deviceType: number;
  readonly model: string;
  readonly keys: readonly Row[];
  readonly dials?: Row;
}

const times = (count: number, id: ActionId | null): Row => Array.from({ length: count }, () => id);
const ANSWERS: Row = ['request', 'allow', 'always', 'deny'];

export const PROFILES: readonly Profile[] = [
  {
    name: 'Cay',
    deviceType: 0,
    model: '20GAA9901',
    keys: [
      [...times(4, 'session'), 'mode'],
      [...times(4, 'option'), 'usage'],
      [...ANSWERS, 'quiet'],
    ],
  },
  { name: 'Cay Mini', deviceType: 1, model: '20GAI9901', keys: [times(3, 'option'), ['request', 'allow', 'deny']] },
  {
    name: 'Cay XL',
    deviceType: 2,
    model: '20GAT9901',
    keys: [
      times(8, 'session'),
      times(8, 'session'),
      [...times(4, 'option'), null, ...times(3, 'usage')],
      [...ANSWERS, null, 'stop', 'mode', 'quiet'],
    ],
  },
  {
    name: 'Cay Plus',
    deviceType: 7,
    model: '20GBD9901',
    keys: [[...times(3, 'session'), 'usage'], ANSWERS],
    dials: ['dial'],
  },
  { name: 'Cay Neo', deviceType: 9, model: '20GBJ9901', keys: [times(4, 'option'), ANSWERS] },
];

/** The same on every build. */
const uuidFor = (seed: string): string =>
  createHash('sha256')
    .update(`${PLUGIN_UUID} ${seed}`)
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

/** The JSON files of a `.streamDeckProfile` archive, by path. */
export function profileFiles({ name, model, keys, dials }: Profile, version: string): Record<string, object> {
  const controller = (type: string, rows: readonly Row[]): object => {
    const placed = rows.flatMap((ids, row) => ids.flatMap((id, column) => (id ? { id, at: `${column},${row}` } : [])));
    const actions = placed.map(({ id, at }) => [
      at,
      {
        ActionID: uuidFor(`${name} ${type} ${at}`),
        LinkedTitle: true,
        Name: ACTIONS[id].name,
        Plugin: { Name: 'Cay', UUID: PLUGIN_UUID, Version: version },
        Settings: {},
        State: 0,
        States: [{}],
        UUID: uuidOf(id),
      },
    ]);
    return { Type: type, Actions: Object.fromEntries(actions) };
  };
  const page = (keyRows: readonly Row[], dialRow: Row): object => ({
    Controllers: [controller('Keypad', keyRows), ...(dials ? [controller('Encoder', [dialRow])] : [])],
    Icon: '',
    Name: '',
  });

  const [main, blank] = [uuidFor(`${name} page`), uuidFor(`${name} default`)];
  const root = `Profiles/${uuidFor(name).toUpperCase()}.sdProfile`;
  return {
    'package.json': {
      AppVersion: '7.1.0.0',
      DeviceModel: model,
      FormatVersion: 1,
      OSType: 'Windows',
      OSVersion: '10.0',
      RequiredPlugins: [PLUGIN_UUID],
    },
    [`${root}/manifest.json`]: {
      Device: { Model: model, UUID: '' },
      Name: name,
      Pages: { Current: '00000000-0000-0000-0000-000000000000', Default: blank, Pages: [main] },
      Version: '3.0',
    },
    [`${root}/Profiles/${main.toUpperCase()}/manifest.json`]: page(keys, dials ?? []),
    [`${root}/Profiles/${blank.toUpperCase()}/manifest.json`]: page([], []),
  };
}
