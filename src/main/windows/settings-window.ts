import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import type { Hub } from '../../hub/hub.ts';
import { Page } from './page-host.ts';
import { safePreferences } from './window-options.ts';

/** Returns the function that opens the one settings window, or raises it. */
export function settingsWindow(hub: Hub, dist: string): () => void {
  let page: Page | undefined;
  return () => {
    if (!page || page.window.isDestroyed()) {
      const look = { title: 'Cay', width: 640, height: 720, minWidth: 480, minHeight: 360, backgroundColor: '#000000' };
      page = new Page(
        new BrowserWindow({ ...look, webPreferences: safePreferences(join(dist, 'preload.cjs')) }),
        hub,
        'settings',
      );
    }
    page.window.show();
    if (process.platform === 'darwin') app.focus({ steal: true }); // an app with no Dock icon is not brought forward otherwise
  };
}
