import { Menu, type NativeImage, nativeImage, Tray } from 'electron';
import { waitingCount } from '../core/attention.ts';
import type { Client } from '../core/client.ts';
import { drawTrayIcon, ICON_SIZE } from './tray-icon.ts';
import { type TrayActions, trayMenu, waitingWords } from './tray-menu.ts';

function icon(waiting: number): NativeImage {
  const isMac = process.platform === 'darwin';
  const size = { width: ICON_SIZE, height: ICON_SIZE, scaleFactor: isMac ? 2 : 1 };
  const image = nativeImage.createFromBitmap(Buffer.from(drawTrayIcon(waiting, isMac)), size);
  image.setTemplateImage(isMac);
  return image;
}

export function showTray(client: Client, actions: TrayActions): void {
  const tray = new Tray(icon(0));
  let shown = '';
  function update(): void {
    const menu = trayMenu(client.state, actions);
    if (JSON.stringify(menu) === shown) return;
    shown = JSON.stringify(menu);
    tray.setImage(icon(waitingCount(client.state)));
    tray.setToolTip(`Cay: ${waitingWords(waitingCount(client.state)).toLowerCase()}`);
    tray.setContextMenu(Menu.buildFromTemplate(menu));
  }
  if (process.platform !== 'darwin') tray.on('click', actions.show);
  client.subscribe(update);
  update();
}
