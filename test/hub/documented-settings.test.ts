/** Keeps docs/settings.md true. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesFor } from '../../src/claude/settings/entries.ts';
import { KEPT_BACKUPS } from '../../src/hub/connect/backups.ts';
import { editSettings } from '../support/wiring.ts';
import { connectedWorld, REPOSITORY } from '../support/world.ts';

const page = readFileSync(join(REPOSITORY, 'docs/settings.md'), 'utf8');

test('the page shows every entry that Connect writes, and no other', async () => {
  const world = await connectedWorld();
  const direct = world.entries();
  await world.client.call({ type: 'connect', relayed: true });
  const general = ({ hook }) =>
    JSON.stringify(hook)
      .replaceAll(world.folder, 'FOLDER')
      .replace(`:${world.hub.port}/`, ':PORT/')
      .replace(/[0-9a-f]{64}/, 'TOKEN');
  const shown = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
  const held = { ...shown.find(({ type }) => type === 'http'), timeout: 86_400 };
  const written = new Set([...direct, ...world.entries()].map(general));
  expect(written).toEqual(new Set([...shown, held].map((hook) => JSON.stringify(hook))));
  expect(page).toContain(`the newest ${KEPT_BACKUPS} others`);
});

test('its table has the events of each version', () => {
  const rows = [...page.matchAll(/^\| (?:Any, or unknown|From ([\d.]+)) +\| (.*) \|$/gm)];
  expect(rows).toHaveLength(3);
  const listed = [];
  for (const [, version, events] of rows) {
    listed.push(...events.match(/\w+/g));
    const entries = entriesFor('direct', { version, launcherPath: '' });
    expect(new Set(entries.map(({ event }) => event))).toEqual(new Set(listed));
  }
});

test.each(['direct', 'relayed'])("its steps by hand leave only the user's own settings (%s)", async (wiring) => {
  const own = { model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } };
  const world = await connectedWorld({ wiring, settings: own });
  const marks = /whose entry holds `(.+?)` or `(.+?)`/.exec(page).slice(1);
  const [, ending] = /if its command ends in `(.+?)`/.exec(page);
  editSettings(world, (settings) => {
    for (const [event, groups] of Object.entries(settings.hooks)) {
      settings.hooks[event] = groups.filter((group) => !marks.some((mark) => JSON.stringify(group).includes(mark)));
      if (settings.hooks[event].length === 0) delete settings.hooks[event];
    }
    if (settings.statusLine.command.endsWith(ending)) delete settings.statusLine;
  });
  await world.hub.stop();
  await world.serve();
  expect(JSON.parse(world.settingsText())).toEqual(own);
});
