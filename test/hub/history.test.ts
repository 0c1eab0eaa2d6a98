import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { until } from '../support/until.ts';
import { connectedWorld, makeWorld } from '../support/world.ts';

const recorded = (world, count) =>
  until(() => world.json('history').then((entries) => entries.length === count && entries));

async function settle(world, payload, how) {
  const held = world.post(payload);
  const [request] = await world.requests();
  await (how === 'hang up' ? held.abort() : world.answer(request, how));
  await world.requests(0);
}

test('every outcome is kept, in a private file, with no secrets or file contents, and a torn line loses only itself', async () => {
  const world = await connectedWorld({ claude: null });
  await settle(world, bashRequest('API_TOKEN=hunter2 make; cat >notes <<EOF\nprivate words\nEOF'), 'deny');
  await recorded(world, 1);
  const [path] = readdirSync(join(world.folder, 'history')).map((name) => join(world.folder, 'history', name));
  appendFileSync(path, '{"version":1,"id":"torn');
  await settle(world, fixture('PermissionRequest.Write'), 'hang up');
  await settle(world, fixture('PermissionRequest.mcp', { tool_input: { text: 'private words' } }), 'allow');
  void world.post(bashRequest('ls'));
  await world.requests();
  await world.hub.stop();

  expect(await recorded(world, 4)).toMatchObject([
    { what: 'ls', outcome: 'released', by: 'nobody' },
    { tool: 'mcp__notes__add_note', outcome: 'allowed', by: 'cli' },
    { what: '/home/dev/project/notes.md', by: 'terminal' },
    { version: 1, project: 'project', what: 'API_TOKEN=••• make; cat >notes <<EOF …', outcome: 'denied' },
  ]);
  expect(readFileSync(path, 'utf8')).not.toMatch(/hunter2|private words|First line/);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect((await world.cay(['history', 'notes.md', 'terminal'])).stdout.trim().split('\n')).toHaveLength(2);
  await world.cay(['history', '--clear']);
  expect(await world.json('history')).toEqual([]);
});

test('the oldest of 100,000 entries can be found, and retention deletes what is too old', async () => {
  const world = await makeWorld({ claude: null });
  const folder = join(world.folder, 'history');
  mkdirSync(folder, { recursive: true });
  for (const [daysAgo, count] of [
    [200, 1],
    [40, 99_999],
    [0, 1],
  ]) {
    const at = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
    const line = (index) =>
      JSON.stringify({ version: 1, id: 'a', at, project: 'shop', what: `day${daysAgo} #${index};`, risks: [] });
    writeFileSync(
      join(folder, `${at.slice(0, 10)}.jsonl`),
      Array.from({ length: count }, (_, index) => line(index)).join('\r\n'),
    );
  }
  await world.serve();
  const search = (words) => world.client.call({ type: 'history', search: words, limit: 10 });
  expect((await search('#0;')).map(({ what }) => what)).toEqual(['day0 #0;', 'day40 #0;']);
  await world.client.call({ type: 'prefer', changes: { historyDays: 30 } });
  expect(await search('')).toHaveLength(1);
});

test('an agent cannot lower the guard or clear the history by accident', async () => {
  const world = await connectedWorld({ claude: null });
  for (const args of [
    ['guard', 'follow'],
    ['history', '--clear'],
    ['stop', 'x'],
  ]) {
    expect((await world.cay(args, { CLAUDECODE: '1' })).stderr).toContain('inside Claude Code');
  }
});
