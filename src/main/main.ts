import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { errorMessage } from '../core/text.ts';
import { type Hub, startHub } from '../hub/hub.ts';
import { type Environment, readEnvironment } from '../hub/machine/environment.ts';
import { STOP_SIGNALS } from '../hub/machine/signals.ts';
import { AlreadyRunning } from '../hub/server/listeners.ts';
import { dial } from '../link/dial.ts';
import { startDesktop } from './desktop.ts';
import { installCommand } from './install-command.ts';
import { loginVariables } from './login-environment.ts';
import { lockDown, servePages } from './windows/page-host.ts';
import { restartOnX11 } from './x11-restart.ts';

async function showFirstInstance(environment: Environment): Promise<void> {
  const { client } = await dial(environment);
  const { isShown, link } = await client.call({ type: 'show' });
  if (!isShown) console.log(`Cay is already running without a desktop. Open the island in a browser: ${link}`);
  app.exit(0);
}

function stopBeforeQuitting(hub: Hub): void {
  app.on('before-quit', (event) => {
    event.preventDefault();
    void hub.stop().finally(() => app.exit(0));
  });
  for (const signal of STOP_SIGNALS) process.on(signal, () => app.quit());
}

async function run(): Promise<void> {
  const environment = readEnvironment(await loginVariables(process.env), __dirname);
  // For a desktop without a tray.
  if (process.argv.includes('--install-command')) {
    console.log(await installCommand(environment));
    return app.exit(0);
  }
  const [program, ...args] = restartOnX11(environment, process.argv) ?? [];
  if (program) {
    await once(spawn(program, args, { stdio: 'inherit' }), 'spawn'); // app.relaunch() dies with an AppImage's mount
    return app.exit(0);
  }

  const hub = await startHub(environment, true).catch((error) => {
    if (!(error instanceof AlreadyRunning)) throw error;
  });
  if (!hub) return showFirstInstance(environment);

  await app.whenReady();
  stopBeforeQuitting(hub);
  if (process.platform === 'darwin') app.setActivationPolicy('accessory'); // no Dock icon
  servePages(environment.dist);
  startDesktop(hub, environment);
}

app.setPath('userData', join(readEnvironment(process.env, __dirname).folder, 'electron'));
// macOS pastes only through an Edit menu. Its usual app menu could hide the island.
Menu.setApplicationMenu(
  process.platform === 'darwin'
    ? Menu.buildFromTemplate([{ label: 'Cay', submenu: [{ role: 'close' }, { role: 'quit' }] }, { role: 'editMenu' }])
    : null,
);
app.on('window-all-closed', () => {});
// Electron's own handler opens a dialog, which would freeze every hook until someone closed it.
process.on('uncaughtException', (error) => console.error(error));
lockDown();
run().catch(async (error) => {
  console.error(errorMessage(error));
  if (!process.env.TERM)
    await app.whenReady().then(() => dialog.showErrorBox('Cay could not start', errorMessage(error)));
  app.exit(1);
});
