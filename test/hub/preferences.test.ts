import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '../support/fixtures.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

async function withPreferences(text) {
  const world = await makeWorld({ claude: null });
  const path = join(world.folder, 'preferences.json');
  mkdirSync(world.folder);
  writeFileSync(path, text);
  return { world, path };
}

test('preferences outlive a restart, in a versioned file that an editor may have saved', async () => {
  const { world, path } = await withPreferences('\uFEFF{\r\n\t"version": 1,\r\n\t"sounds": false\r\n}');
  const hub = await world.serve();
  await world.client.call({ type: 'prefer', changes: { position: 30 } });
  await hub.stop();
  await world.serve();
  expect(world.client.state.preferences).toMatchObject({ sounds: false, position: 30 });
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ version: 1, sounds: false, position: 30 });
});

test.each(['{"version": 1, "sou', '{"version": 1, "sounds": "loud"}'])(
  'a damaged file is set aside with a message: %s',
  async (text) => {
    const { world } = await withPreferences(text);
    const hub = await world.serve();
    const aside = readdirSync(world.folder).find((name) => name.startsWith('preferences.json.damaged'));
    expect(readFileSync(join(world.folder, aside), 'utf8')).toBe(text);
    await expect.poll(() => hub.output.stderr).toContain(aside);
  },
);

test("a newer Cay's file is left as it is", async () => {
  const { world, path } = await withPreferences('{"version": 2}');
  expect(await world.cay(['serve'])).toMatchObject({ code: 1, stderr: expect.stringContaining('newer Cay') });
  expect(readFileSync(path, 'utf8')).toBe('{"version": 2}');
});

test("an idle session's old usage does not replace a newer figure", async () => {
  const world = await connectedWorld({ claude: null });
  const read = (used_percentage, resets_at) =>
    world.post(fixture('statusLine', { rate_limits: { five_hour: { used_percentage, resets_at } } }), {
      'x-cay-mode': 'status',
    });
  const seen = [];
  world.client.subscribe(() => seen.push(world.client.state.usage.fiveHour?.percent));
  for (const [percent, resets] of [
    [40, 1000],
    [10, 1000],
    [2, 19_000],
  ])
    await read(percent, resets);
  await expect.poll(() => [...new Set(seen.filter(Boolean))]).toEqual([40, 2]);
});
