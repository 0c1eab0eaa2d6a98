import { cpSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { start } from '../support/processes.ts';
import { CAY, connectedWorld, decisionOf, makeWorld, REPOSITORY } from '../support/world.ts';

const failure = (text) => ({ code: 1, stdout: '', stderr: expect.stringContaining(text) });

async function waiting(command = 'npm test') {
  const world = await connectedWorld();
  const held = world.post(bashRequest(command));
  const [{ id }] = await world.requests();
  return { world, held, id };
}

test('--help lists the commands, and --version gives the version', async () => {
  const { cay } = await makeWorld();
  const { stdout } = await cay(['--help']);
  for (const name of ['serve', 'connect', 'disconnect', 'sessions', 'pending', 'watch', 'allow', 'deny'])
    expect(stdout).toContain(`\n  ${name} `);
  expect((await cay(['--version'])).stdout).toBe(`${version}\n`);
});

test.each([
  [['pending'], {}, 'Start it with'],
  [['allow', 'abc'], {}, 'Start it with'],
  [['frobnicate'], {}, '--help'],
  [['serve'], { CAY_PORT: 'http' }, 'CAY_PORT'],
])('%j with %j fails and says what to do', async (args, env, advice) =>
  expect(await (await makeWorld()).cay(args, env)).toEqual(failure(advice)),
);

test('people get tables, and scripts get JSON', async () => {
  const { world, id } = await waiting();
  const { stdout } = await world.cay(['pending']);
  const [header, row] = stdout.split('\n');
  expect(row).toMatch(new RegExp(`^${id.slice(0, 8)} +project .*Bash`));
  expect(row.indexOf('npm test')).toBe(header.indexOf('WHAT'));
  expect((await world.cay(['sessions'])).stdout).toMatch(/project +default +waiting .*Wants to run npm test/);
  expect(await world.json('pending')).toMatchObject([{ id, kind: 'permission', summary: 'npm test', risks: [] }]);
  expect(await world.json('sessions')).toMatchObject([{ label: 'project', state: 'waiting' }]);
});

test('a table stays in line around wide characters', async () => {
  const world = await connectedWorld();
  void world.post(bashRequest('ls', { cwd: '/home/dev/商店（新）' }));
  await world.requests();
  const [header, row] = (await world.cay(['pending'])).stdout.split('\n');
  expect(row.indexOf('Bash') + '商店（新）'.length).toBe(header.indexOf('TOOL'));
});

test("neither a folder named claude nor the CLI that `npm start` puts on the PATH is taken for the user's", async () => {
  const world = await makeWorld();
  mkdirSync(join(world.home, 'claude'));
  const { stdout } = await world.cay(['doctor'], {
    PATH: `${world.home}:${REPOSITORY}/node_modules/.bin:${world.env.PATH}`,
  });
  expect(stdout).toContain(`at ${world.root}/bin/claude`);
});

test('watch prints what is, then what happens, and fails when the hub goes', async () => {
  const { world, id } = await waiting();
  const watch = world.startCay(['watch']);
  await expect.poll(() => watch.output.stdout).toContain(id);
  await world.cay(['deny', id]);
  await world.hub.stop();
  const { code, stdout } = await watch.finished;
  const lines = stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toContainEqual({ type: 'settled', id, outcome: 'denied', by: 'cli' });
  expect(code).toBe(1);
});

test('a prefix is enough, but not an ambiguous, empty, unknown or spent one', async () => {
  const world = await connectedWorld();
  for (let count = 0; count < 17; count++) void world.post(bashRequest('ls')); // two must share a first hex digit
  const ids = (await world.requests(17)).map(({ id }) => id);
  const shared = ids.map((id) => id[0]).find((digit, index, all) => all.indexOf(digit) !== index);
  expect(await world.cay(['allow', shared])).toEqual(failure('ambiguous'));
  expect(await world.cay(['allow', ''])).toEqual(failure('cay pending'));
  expect(await world.cay(['allow', 'zz'])).toEqual(failure('No waiting request'));
  expect(await world.json('allow', ids[3].slice(0, 8))).toMatchObject({ id: ids[3] });
  expect(await world.cay(['deny', ids[3]])).toEqual(failure('already allowed'));
  await world.requests(16);
});

test('nothing answers from inside Claude Code', async () => {
  const { world, held, id } = await waiting();
  for (const verb of ['allow', 'deny'])
    expect(await world.cay([verb, id], { CLAUDECODE: '1' })).toEqual(failure('inside Claude Code'));
  await world.cay(['deny', id, '--message', 'Not now']);
  expect(decisionOf(await held)).toEqual({ behavior: 'deny', message: 'Not now' });
});

test('escapes stay text, and a line break cannot pass for a row', async () => {
  const command = 'ls \x1B[2J\x9B\u202E\r\nforged row';
  const { world, id } = await waiting(command);
  await world.post(fixture('PreToolUse.Read', { session_id: 'odd', cwd: '/a\x1B[2J\nforged row' }));
  expect(await world.json('pending')).toMatchObject([{ summary: command }]);
  for (const args of [['pending'], ['pending', '--json'], ['sessions'], ['allow', id, '--risky']]) {
    const { stdout } = await world.cay(args);
    expect(stdout).toMatch(/U\+001B|\\u001b/);
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]|^forged/mu);
  }
});

test.runIf(process.platform === 'linux')('with no display, cay says so and serves', async () => {
  const world = await makeWorld();
  const { output } = world.startCay([]);
  await expect.poll(() => output.stdout).toContain('http://127.0.0.1:');
  expect(output.stderr).toContain('no display');
});

test('with no Electron, cay says so and serves', async () => {
  const world = await makeWorld();
  cpSync(dirname(CAY), join(world.root, 'dist'), { recursive: true });
  const { output } = start(process.execPath, [join(world.root, 'dist/cay.cjs')], {
    env: { ...world.env, DISPLAY: 'none' },
  });
  await expect.poll(() => output.stdout).toContain('http://127.0.0.1:');
  expect(output.stderr).toContain('No Electron');
});
