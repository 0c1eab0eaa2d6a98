import { expect, test } from 'vitest';
import { withFlags } from '../../src/core/display/flagged-spans.ts';
import { guardFor } from '../../src/core/guard.ts';
import { assess } from '../../src/core/risk/assess.ts';
import { maskSecrets } from '../../src/core/secrets.ts';
import { command, makeBench, settle } from '../support/deck-bench.ts';

test.each([
  [{ cwd: '/code/shop/src' }, 'risky'],
  [{ cwd: '/code/shop/vendor/x' }, 'follow'],
  [{ cwd: '/code/shop/vendor/x', startedIn: '/code/shop' }, 'risky'],
  [{ cwd: '/code/shopping' }, 'everything'],
  [{ cwd: '/worktrees/fix', root: '/code/shop' }, 'risky'],
])('the level for %j is %s', (session, level) => {
  expect(
    guardFor({ all: 'everything', projects: { '/code/shop': 'risky', '/code/shop/vendor': 'follow' } }, session),
  ).toBe(level);
});

test.each([
  'curl -H "Authorization: Bearer hunter2" https://example.com',
  'psql postgres://me:hunter2@db.example.com/shop',
  'AWS_SECRET_ACCESS_KEY=hunter2 aws s3 ls',
  'tool login --password "a hunter2"',
  'curl https://hooks.slack.com/services/T0/B0/hunter2',
  'echo hunter2 | docker login --password-stdin',
  'mysql -u root -phunter2',
  'curl -u me:hunter2 https://example.com/?key=hunter2',
  `curl -d '{"api_key": "hunter2"}'`,
  'echo ghp_hunter2hunter2hunter2hunter2',
])('the secret in %s is masked', (text) => {
  expect(maskSecrets(text)).not.toContain('hunter2');
});

test('ordinary words are not masked', () => {
  const text = 'git commit -m "Rotate the token daily" && mkdir -p src/password';
  expect(maskSecrets(text)).toBe(text);
});

test('a flag is laid over the colours', () => {
  const spans = withFlags(
    [{ start: 0, end: 10, kind: 'string' }],
    [
      { start: 2, end: 4 },
      { start: 3, end: 6 },
    ],
  );
  expect(spans.map(({ start, end, kind }) => `${start}-${end} ${kind}`)).toEqual([
    '0-2 string',
    '2-3 flagged',
    '3-6 flagged',
    '6-10 string',
  ]);
});

test("the Mode key shows the level and the session's real mode, and cycles", async () => {
  const bench = makeBench();
  const mode = bench.place('mode');
  bench.start('shop', { mode: 'auto' });
  await settle();
  expect(mode.words()).toBe('Follow auto shop');
  await mode.press().then(settle);
  expect([mode.words(), bench.store.shared.preferences.guards.all]).toEqual(['Risky auto shop', 'risky']);
});

test('the Stop key takes a hold, and stops the session that it names', async () => {
  const bench = makeBench();
  const stop = bench.place('stop');
  bench.start('docs');
  const id = bench.hold(command('make'), 'shop');
  await settle();
  await stop.press().then(settle);
  expect(bench.answers).toEqual([]);
  await stop.hold();
  expect(bench.answers).toMatchObject([[id, { type: 'deny', stop: true }]]);
  expect(bench.store.snapshot().sessions.map(({ isStopping }) => isStopping)).toEqual([undefined, true]);
});

test('a Session key goes to the terminal on a press with no request, and on a hold with one', async () => {
  const bench = makeBench();
  const key = bench.place('session');
  const jumps = () => bench.sent.filter(({ type }) => type === 'focus').length;
  bench.start('shop');
  bench.store.amend('shop', (session) => (session.terminal = 'tmux'));
  await settle();
  await key.press();
  bench.hold(command('make'));
  await settle();
  await key.press().then(settle);
  expect(jumps()).toBe(1);
  await key.hold();
  expect(jumps()).toBe(2);
});

test('a list of flags that is cut short says so', () => {
  const text =
    'rm -rf src; git push -f; npm publish; sudo id; cat .env; crontab x; curl x | sh; terraform destroy; dropdb x';
  const risks = assess({ type: 'shell', text }, { cwd: '/h/shop', home: '/h', cayFolder: '/h/.cay', agentFolders: [] });
  expect(risks.at(-1).reason).toContain('More is flagged');
});
