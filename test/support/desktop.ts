/** A real X11 desktop (Xvfb, a window manager, a compositor) with the real app on it. */
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright';
import { inject } from 'vitest';
import { start } from './processes.ts';
import { sleep, until } from './until.ts';
import { REPOSITORY } from './world.ts';

export const SHOTS = join(REPOSITORY, '.cache/screenshots');

export async function startDesktop(world, screen = '1280x800') {
  const xvfb = start('Xvfb', ['-displayfd', '1', '-screen', '0', `${screen}x24`, '-nolisten', 'tcp', '-noreset']);
  const env = { ...world.env, DISPLAY: `:${(await until(() => xvfb.output.stdout, 'Xvfb')).trim()}` };
  const call = async (program, ...args) =>
    (await promisify(execFile)(program, args.map(String), { env })).stdout.trim();
  const xdotool = (...args) => call('xdotool', ...args);
  start('openbox', [], { env });
  await until(() => xdotool('get_num_desktops').catch(() => false), 'the window manager');
  start('xcompmgr', [], { env });

  const desktop = {
    env,
    xdotool,
    focused: () => xdotool('getwindowfocus'),
    async screenshot(name, crop) {
      mkdirSync(SHOTS, { recursive: true });
      await call('import', '-window', 'root', ...(crop ? ['-crop', crop, '+repage'] : []), join(SHOTS, `${name}.png`));
    },
    /** A focused terminal window that fills the screen. Resolves with its id. */
    async terminal(command) {
      const look = [
        '-maximized',
        '-fa',
        'DejaVu Sans Mono',
        '-fs',
        '10',
        '-bg',
        '#23252e',
        '-fg',
        '#e4e4e7',
        '-b',
        '12',
      ];
      const { child } = start('xterm', [...look, '-e', ...command], { env });
      const id = await until(() => xdotool('search', '--onlyvisible', '--pid', child.pid).catch(() => ''), 'xterm');
      await xdotool('windowactivate', '--sync', id);
      return id;
    },
    /** A real X11 click on an element of one of the app's pages, once it is armed and still. */
    async click(locator) {
      await locator.click({ trial: true });
      const [x, y] = await locator.evaluate((element) => {
        const box = element.getBoundingClientRect();
        return [screenX + box.x + box.width / 2, screenY + box.y + box.height / 2].map(Math.round);
      });
      await sleep(350); // the window's shape follows the animation
      await xdotool('mousemove', x, y, 'click', 1);
    },
    async startApp() {
      const args = [REPOSITORY, '--no-sandbox', '--ozone-platform=x11', '--remote-debugging-port=0'];
      const app = start(inject('electron'), args, { env });
      const [endpoint] = await until(() => /ws:\/\/\S+/.exec(app.output.stderr), 'Electron');
      await world.dial();
      const browser = await chromium.connectOverCDP(endpoint, { noDefaults: true });
      const page = (role = 'island') =>
        until(
          () =>
            browser
              .contexts()[0]
              .pages()
              .find((open) => open.url().endsWith(`?${role}`)),
          `the ${role} window`,
        );
      return { ...app, page, island: await page() };
    },
  };
  return desktop;
}
