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

/** The island once it has heard from the hub. What happened before that opens no card for a reply, and plays no sound. */
export const LINKED = '.island[aria-busy=false]';

/** Resolves with a function that finds the page of one of the app's windows. */
export async function attachTo(app) {
  const [endpoint] = await until(() => app.output.stderr.match(/ws:\/\/\S+/g)?.slice(-1), 'Electron');
  // Playwright can hang when it attaches to a window that has yet to load its page.
  const targets = async () => (await fetch(`http://${new URL(endpoint).host}/json/list`)).json();
  await until(async () => (await targets()).some(({ title, url }) => title === 'Cay' && url.endsWith('?island')));
  const attach = () => chromium.connectOverCDP(endpoint, { noDefaults: true, timeout: 8000 });
  const [context] = (await attach().catch(attach).catch(attach)).contexts();
  return (role = 'island') =>
    until(() => context.pages().find((page) => page.url().endsWith(`?${role}`)), `the ${role} window`);
}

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
      await world.dial();
      const page = await attachTo(app);
      const island = await page();
      await island.locator(LINKED).waitFor();
      return { ...app, page, island };
    },
  };
  return desktop;
}
