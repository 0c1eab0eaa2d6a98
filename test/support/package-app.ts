/** The Linux app as electron-builder packs it, on the tests' Electron, in a temporary folder. */
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { attachTo } from './desktop.ts';
import { start } from './processes.ts';
import { makeWorld, REPOSITORY } from './world.ts';

export const BINARY = 'cay-island';

export async function packApp(electron, output) {
  const env = { ELECTRON_RUN_AS_NODE: '1' };
  const electronVersion = execFileSync(electron, ['-p', 'process.versions.electron'], { env, encoding: 'utf8' }).trim();
  const shipped = readFileSync(join(REPOSITORY, 'electron-builder.yml'), 'utf8');
  // Electron 29 added this fuse.
  const config = Number.parseInt(electronVersion) < 29 ? shipped.replace(/.*grantFileProtocol.*/, '') : shipped;
  writeFileSync(join(output, 'config.yml'), config);
  const args = [
    `--config=${join(output, 'config.yml')}`,
    `-c.electronDist=${dirname(electron)}`,
    `-c.electronVersion=${electronVersion}`,
    `-c.directories.output=${output}`,
  ];
  const builder = join(REPOSITORY, 'node_modules/electron-builder/cli.js');
  await promisify(execFile)(process.execPath, [builder, '--linux', '--dir', ...args], { cwd: REPOSITORY });
  return join(
    output,
    readdirSync(output).find((name) => name.endsWith('-unpacked')),
  );
}

/** Hard links, so that each test can move and delete an app of its own. */
export function copyApp(app, folder) {
  mkdirSync(dirname(folder), { recursive: true });
  execFileSync('cp', ['-al', app, folder]);
  return join(folder, BINARY);
}

/** A world whose PATH has the system's programs except Node. */
export async function worldWithoutNode(options) {
  const world = await makeWorld(options);
  const bin = join(world.root, 'bin');
  for (const name of readdirSync('/usr/bin').filter((program) => !/^(node|npm|npx|corepack|claude|cay)/.test(program)))
    symlinkSync(join('/usr/bin', name), join(bin, name));
  world.env.PATH = `${join(world.home, '.local/bin')}:${bin}`;
  return world;
}

/**
 * electron-builder's own AppRun, behind a script that plays an AppImage's mounting: the files are in a new place at
 * each start, and gone when the program ends. The program's process id is left in `pid`.
 */
export function imitateAppImage(app, root) {
  const contents = join(root, 'contents');
  copyApp(app, contents);
  writeFileSync(join(contents, 'AppRun'), generateAppRunScript({ ExecutableName: BINARY }), { mode: 0o755 });
  const script = `#!/bin/sh
export APPIMAGE="$0" APPDIR='${root}'/mount-$$
cp -al '${contents}' "$APPDIR"
sh -c 'echo $$ >"${root}/pid"; exec "$APPDIR/AppRun" "$@"' sh "$@"
status=$?
rm -r "$APPDIR"
exit $status
`;
  writeFileSync(join(root, 'Cay.AppImage'), script, { mode: 0o755 });
  return join(root, 'Cay.AppImage');
}

export async function startApp(world, program, env) {
  const app = start(program, ['--no-sandbox', '--remote-debugging-port=0'], { env });
  await world.dial();
  return { ...app, island: async () => (await attachTo(app))() };
}
