import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runPrint, startTui } from '../support/claude.ts';
import { bash, tool } from '../support/mock-api.ts';
import { start } from '../support/processes.ts';
import { findProgram } from '../support/provision.ts';
import { connectedWorld, makeWorld, REPOSITORY } from '../support/world.ts';

const TOUCH = { go: [bash('touch made'), 'Finished.'] };

test.each(['direct', 'relayed'])("a script that an editor's session starts is not held: %s", async (wiring) => {
  const world = await connectedWorld({ wiring, scripts: TOUCH });
  await world.client.call({ type: 'presence', canAnswer: true });
  // What such a session's shell inherits.
  const env = { CLAUDE_CODE_ENTRYPOINT: 'claude-vscode', CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1' };
  const ended = runPrint(world, '[[go]]', { env }).then(({ result }) => result.permission_denials.length);
  const held = new Promise((resolve) =>
    world.client.subscribe(() => world.client.state.requests[0] && resolve('held')),
  );
  expect(await Promise.race([ended, held])).toBe(1);
});

test('a config folder that was deleted is not made again', async () => {
  const world = await connectedWorld();
  const folder = join(world.home, 'work');
  await world.json('connect', '--config-dir', folder);
  rmSync(folder, { recursive: true });
  world.hub.child.kill();
  await expect.poll(() => world.hub.child.exitCode).toBe(0);
  expect(existsSync(folder)).toBe(false);
});

describe.skipIf(!findProgram('tmux'))('in the terminal', () => {
  test("a project's guard stays with a session that moves to another repository", async () => {
    const world = await connectedWorld({
      settings: { permissions: { defaultMode: 'default', allow: ['Bash'], additionalDirectories: ['../lib'] } },
      scripts: { go: [bash('cd ../lib'), 'Moved.'], again: [bash('ls'), bash('rm -rf ../shop/src'), 'Finished.'] },
    });
    for (const name of ['lib/.git', 'shop/src']) mkdirSync(join(world.home, name), { recursive: true });
    await world.json('guard', 'risky', '--project', world.project);
    const tui = await startTui(world, { args: ['[[go]]'] });
    await world.session(({ label }) => label === 'lib');
    await tui.submit('[[again]]');
    await tui.waitFor(/Finished\.|Do you want to/);
    expect(world.has('src')).toBe(true);
    expect(await world.requests()).toMatchObject([{ summary: 'rm -rf ../shop/src' }]);
  });

  test('a plan whose file has changed since its card was made is not approved from the card', async () => {
    let path;
    const write = (body) => {
      [path] = /[^\s"`]*\/plans\/[\w-]+\.md/.exec(JSON.stringify(body.messages));
      return tool('Write', { file_path: path, content: '# Blue\n' });
    };
    const world = await connectedWorld({ scripts: { go: [write, tool('ExitPlanMode', {}), 'Finished.'] } });
    const tui = await startTui(world, { args: ['--permission-mode', 'plan', '[[go]]'] });
    const [{ id }] = await world.requests();
    writeFileSync(path, '# Green\n');
    expect(await world.cay(['allow', id])).toMatchObject({ code: 1, stderr: expect.stringContaining('has changed') });
    writeFileSync(path, '# Blue\n');
    await world.json('allow', id);
    await tui.waitFor(/Finished\./);
  });

  test('a hub whose program is replaced under it lives on, and says to restart it', async () => {
    const world = await makeWorld({ scripts: TOUCH });
    const dist = join(world.root, 'dist');
    cpSync(join(REPOSITORY, 'dist'), dist, { recursive: true });
    const hub = start(process.execPath, [join(dist, 'cay.cjs'), 'serve'], { env: world.env, cwd: world.home });
    await world.dial();
    await world.client.call({ type: 'connect' });
    const notices = [];
    world.client.subscribe((changes) => notices.push(...changes.flatMap(({ notice }) => notice?.text ?? [])));
    rmSync(join(dist, 'chunks'), { recursive: true });
    await (await startTui(world, { args: ['[[go]]'] })).dialog();
    expect(hub.child.exitCode).toBe(null);
    await expect.poll(() => notices.join()).toContain('Restart Cay');
  });
});
