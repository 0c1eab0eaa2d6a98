/** What Claude Code meets when Cay has gone, hangs, or is not what it seems. */

import { once } from 'node:events';
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { run } from '../support/processes.ts';
import { until } from '../support/until.ts';
import { runCommand, wiringIn } from '../support/wiring.ts';
import { CAY, connectedWorld, decisionOf, makeWorld, send } from '../support/world.ts';

const SILENT = { code: 0, stdout: '', stderr: '' };

/** The relay as Windows runs it, and machines without curl. */
const nodeRelay = (world, mode, payload) =>
  run(process.execPath, [join(CAY, '../relay.cjs'), world.folder, mode], {
    env: { ...world.env, CLAUDE_CODE_ENTRYPOINT: 'cli' },
    input: JSON.stringify(payload),
  });

test('after a quit every entry is silent, whatever has become of the launcher, the app or the folder', async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  await world.hub.stop();
  const hooks = [...new Map(world.entries().map(({ hook }) => [hook.command, hook])).values()];
  expect(hooks).toHaveLength(5);
  const runAll = () => Promise.all(hooks.map((hook) => runCommand(world, hook, fixture('Stop.question'))));
  const launcher = join(world.folder, 'relay');
  const whole = readFileSync(launcher, 'utf8');
  writeFileSync(join(world.folder, 'direct'), '');
  const cuts = [0, 0.2, 0.4, 0.6, 0.8, 0.95].map((part) => whole.slice(0, Math.floor(whole.length * part)));
  for (const text of [...cuts, '\0\u00FF((', 'exit 2', whole.replaceAll(process.execPath, '/gone/cay')]) {
    writeFileSync(launcher, text);
    expect(await runAll()).toEqual(hooks.map(() => SILENT));
  }
  rmSync(world.folder, { recursive: true });
  expect(await runAll()).toEqual(hooks.map(() => SILENT));
});

test('a hub whose folder is deleted under it still parks its hooks', async () => {
  const world = await connectedWorld();
  await until(() =>
    rm(world.folder, { recursive: true }).then(
      () => true,
      () => false,
    ),
  ); // the hub may be writing in it
  await world.hub.stop();
  expect(wiringIn(world)).toBe('parked');
});

test('a hung hub holds a report only until the relay gives up, and the doctor says that it hangs', async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  world.hub.child.kill('SIGSTOP');
  onTestFinished(() => void world.hub.child.kill('SIGCONT'));
  const [doctor, ...reports] = await Promise.all([
    world.cay(['doctor']),
    runCommand(world, world.hookFor('PreToolUse'), fixture('PreToolUse.Bash')),
    runCommand(world, world.hookFor('SessionStart'), fixture('SessionStart.startup')),
    nodeRelay(world, 'report', fixture('PreToolUse.Bash')),
  ]);
  expect(reports).toEqual([SILENT, SILENT, SILENT]);
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(/FAULT +Hub .*does not answer/) });
  expect(wiringIn(world)).toBe('relayed');
});

test('killing Cay gives a relayed request no decision, and the relay says so in the log', async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  const held = runCommand(world, world.hookFor('PermissionRequest'), bashRequest('ls'));
  await world.requests();
  await world.hub.stop('SIGKILL');
  expect(await held).toEqual(SILENT);
  expect(world.log()).toContain('relay: lost the hub');
});

test('the relay that needs no curl reports, answers and starts in silence', async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  expect(await nodeRelay(world, 'start', fixture('SessionStart.startup'))).toEqual(SILENT);
  await world.session();
  const held = nodeRelay(world, 'ask', bashRequest('ls'));
  await world.answer(...(await world.requests()), 'allow');
  expect(decisionOf({ body: (await held).stdout })).toEqual({ behavior: 'allow' });
});

test("something else on the hub's socket is sent no token, and its allow is not passed on", async () => {
  const world = await connectedWorld({ wiring: 'relayed' });
  const challenge = { 'x-cay-challenge': 'a' };
  expect((await send({ port: world.hub.port, path: '/proof', method: 'GET', headers: challenge })).status).toBe(404);
  await world.hub.stop();
  const heard = [];
  const impostor = createServer((request, response) => {
    heard.push(JSON.stringify(request.headers));
    response.writeHead(200, { 'x-cay-proof': '0'.repeat(64) }).end('{"decision":"allow"}');
  });
  onTestFinished(() => void impostor.close());
  await once(impostor.listen(join(world.folder, 'hub.sock')), 'listening');

  expect(await world.cay(['pending'])).toMatchObject({ code: 1, stderr: expect.stringContaining('is not this Cay') });
  expect(await nodeRelay(world, 'ask', bashRequest('ls'))).toEqual(SILENT);
  expect(heard).toHaveLength(2);
  expect(heard.join()).not.toMatch(/[0-9a-f]{64}/);
});

test('a session that waits for changed hooks is shown the change again, with the same bytes', async () => {
  const world = await makeWorld();
  await world.json('connect');
  const text = world.settingsText();
  utimesSync(world.settingsPath, 0, 0);
  expect(await nodeRelay(world, 'pause', {})).toEqual(SILENT);
  expect(statSync(world.settingsPath).mtimeMs).toBeGreaterThan(0);
  expect(world.settingsText()).toBe(text);
});
