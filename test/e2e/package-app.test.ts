import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { extractFile, listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { SETTINGS_PICKUP_MS } from '../../src/claude/settings/entries.ts';
import { button } from '../support/browser.ts';
import { HOOK_NOISE, startTui } from '../support/claude.ts';
import { startDesktop } from '../support/desktop.ts';
import { bash } from '../support/mock-api.ts';
import { BINARY, copyApp, imitateAppImage, packApp, startApp, worldWithoutNode } from '../support/package-app.ts';
import { run, start } from '../support/processes.ts';
import { sleep, until } from '../support/until.ts';
import { REPOSITORY } from '../support/world.ts';

const isWired = (world) => world.entries().some(({ hook }) => hook.type === 'http');
const installCommand = (program, env) => run(program, ['--no-sandbox', '--install-command'], { env });

describe.skipIf(!inject('electron'))('the packaged Linux app', () => {
  let output;
  let app;
  beforeAll(async () => {
    output = mkdtempSync(join(tmpdir(), 'cay-app-'));
    app = await packApp(inject('electron'), output);
  }, 180_000);
  afterAll(() => rmSync(output, { recursive: true, force: true }));

  test('holds only what was built, with the fuses set', async () => {
    const names = listPackage(join(app, 'resources/app.asar'), { isPack: false });
    expect(names.filter((name) => !name.startsWith('/dist')).sort()).toEqual(['/LICENSE', '/package.json']);
    expect(names).toContain('/dist/dev.cay.streamdeck.streamDeckPlugin');
    for (const [folder, library] of [
      ['dist', 'ws'],
      ['dist/renderer', 'react'],
    ]) {
      const notices = extractFile(join(app, 'resources/app.asar'), `${folder}/THIRD-PARTY-NOTICES.md`);
      expect(String(notices)).toContain(`## ${library} - `);
    }
    const wire = await getCurrentFuseWire(join(app, BINARY));
    const fuses = [
      'RunAsNode',
      'OnlyLoadAppFromAsar',
      'EnableNodeOptionsEnvironmentVariable',
      'EnableNodeCliInspectArguments',
    ];
    expect(fuses.map((name) => String.fromCharCode(wire[FuseV1Options[name]]))).toEqual(['1', '1', '0', '0']);
  });

  test('with no Node, it approves a real call, and neither a move nor a crash breaks a hook', async () => {
    const world = await worldWithoutNode({ scripts: { go: [bash('touch approved'), 'Made it.'] } });
    const desktop = await startDesktop(world);
    const { env } = desktop;
    expect((await run('sh', ['-c', 'command -v node'], { env })).stdout).toBe('');
    const [before, after] = [join(world.root, 'Downloads/Cay'), join(world.root, "Tom's apps")];
    const program = copyApp(app, before);
    expect((await installCommand(program, env)).stdout).toContain('Try `cay --help`');

    const first = await startApp(world, program, env);
    expect((await run('cay', ['connect'], { env })).stdout).toContain('Connected');
    const settings = world.settingsText();
    expect(settings).not.toContain(before);
    expect(isWired(world)).toBe(true);
    renameSync(before, after);
    await first.stop('SIGKILL');
    await until(() => !isWired(world), 'the watchdog to park the hooks');
    expect(await run('cay', ['pending'], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('moved') });

    const tui = await startTui(world); // while the launcher names an app that is not there
    const second = await startApp(world, join(after, BINARY), env);
    const island = await second.island();
    await expect.poll(async () => (await run('cay', ['pending', '--json'], { env })).stdout.trim()).toBe('[]');
    await expect.poll(world.settingsText).toBe(settings);
    await sleep(SETTINGS_PICKUP_MS);
    await tui.submit('Go [[go]]');
    await island.getByText('approved').first().waitFor();
    await desktop.click(button(island, /^Allow(?! all)/));
    await tui.waitFor(/Made it\./);
    expect(world.has('approved')).toBe(true);
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
  });

  test('as an AppImage, the command, the relay and the watchdog outlive its mount', async () => {
    const world = await worldWithoutNode();
    const { env } = await startDesktop(world);
    // Without user namespaces, AppRun adds a switch that Node would reject.
    rmSync(join(world.root, 'bin/unshare'), { force: true });
    const image = imitateAppImage(app, world.root);
    await installCommand(image, env);
    expect((await run('cay', ['connect'], { env })).stdout).toContain('Connected');

    start(image, [], { env });
    await until(() => isWired(world));
    const wired = world.settingsText();
    renameSync(image, `${image}.moved`);
    process.kill(Number(readFileSync(join(world.root, 'pid'), 'utf8')), 'SIGKILL');
    await until(() => !isWired(world), 'the watchdog to park the hooks');
    const isMounted = (name) => name.startsWith('mount-') && existsSync(join(world.root, name, BINARY));
    await expect.poll(() => readdirSync(world.root).filter(isMounted)).toEqual([]);

    // As after a power cut, when no watchdog ran: the next session's first hook parks the rest.
    renameSync(`${image}.moved`, image);
    writeFileSync(world.settingsPath, wired);
    writeFileSync(join(world.folder, 'direct'), '');
    await run('sh', ['-c', world.hookFor('SessionStart').command], { env, input: '{}' });
    expect(isWired(world)).toBe(false);
  });

  test("in a Wayland session it starts again under XWayland, and ignores another program's AppImage", async () => {
    const world = await worldWithoutNode();
    const { env } = await startDesktop(world);
    const foreign = { APPIMAGE: join(world.root, 'Editor.AppImage'), APPDIR: join(world.root, 'editor') };
    const program = copyApp(app, join(world.root, 'Cay'));
    const { child, island } = await startApp(world, program, { ...env, ...foreign, XDG_SESSION_TYPE: 'wayland' });
    const page = await island();
    await button(page, 'Connect').waitFor();
    expect(child.exitCode).toBe(0);
    const session = await page.context().browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const { id } = processInfo.find(({ type }) => type === 'browser');
    expect(readFileSync(`/proc/${id}/cmdline`, 'utf8')).toContain('--ozone-platform=x11');
  });

  test('its cay command opens the desktop app', async () => {
    const world = await worldWithoutNode();
    const { env } = await startDesktop(world);
    await installCommand(join(app, BINARY), env);
    start('cay', [], { env: { ...env, ELECTRON_DISABLE_SANDBOX: '1' } });
    await world.dial();
    expect(await world.client.call({ type: 'show' })).toMatchObject({ isShown: true });
  });

  test('it leaves alone a cay command that is not its own', async () => {
    const world = await worldWithoutNode();
    const { env } = await startDesktop(world);
    const path = join(world.home, '.local/bin/cay');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, 'mine');
    const result = await installCommand(join(app, BINARY), env);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('something else') });
    expect(readFileSync(path, 'utf8')).toBe('mine');
  });

  test("the deb's script disconnects on removal, and not on an upgrade", async () => {
    const world = await worldWithoutNode();
    const original = world.settingsText();
    copyApp(app, join(world.root, 'opt/Cay'));
    const cay = join(world.root, 'usr/bin/cay');
    cpSync(join(REPOSITORY, 'build/linux/cay'), cay);
    execFileSync(cay, ['connect'], { env: world.env });
    // The only user that the script may see is this world's, and the tests need not be root.
    const programs = {
      getent: `echo 'tom:x:1000:1000::${world.home}:/bin/sh'`,
      runuser: '[ "$2" = tom ] && shift 3 && exec "$@"',
    };
    const bin = join(world.root, 'usr/bin');
    for (const [name, text] of Object.entries(programs))
      writeFileSync(join(bin, name), `#!/bin/sh\n${text}`, { mode: 0o755 });
    const env = { PATH: `${bin}:${world.env.PATH}`, DPKG_ROOT: world.root };
    const beforeRemove = (action) => run(join(REPOSITORY, 'build/linux/before-remove'), [action], { env });

    await beforeRemove('upgrade');
    expect(world.entries()).not.toEqual([]);
    expect(await beforeRemove('remove')).toMatchObject({ code: 0, stderr: '' });
    expect(world.settingsText()).toBe(original);
  });
});
