/** Serves the page to Cay's windows and links each to the hub. Nothing else may load, open or be granted. */

import { app, type BrowserWindow, clipboard, type IpcMainEvent, protocol, session, shell } from 'electron';
import type { Role, ToMain, ToPage } from '../../core/bridge.ts';
import { isWebLink } from '../../core/display/links.ts';
import { pageFile } from '../../hub/clients/page.ts';
import type { Peer } from '../../hub/clients/peer.ts';
import type { Hub } from '../../hub/hub.ts';
import { trimChromium } from '../lean.ts';

const SCHEME = 'cay';
const PAGE_URL = `${SCHEME}://app/`;

/** Must run before the app is ready. */
export function lockDown(): void {
  trimChromium();
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function servePages(dist: string): void {
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  session.defaultSession.setSpellCheckerLanguages([]); // or Chromium downloads a dictionary
  protocol.handle(SCHEME, async ({ url }) => {
    const file = await pageFile(dist, new URL(url).pathname);
    return file
      ? new Response(new Uint8Array(file.body), { headers: file.headers })
      : new Response(null, { status: 404 });
  });
}

/** One window's page, with typed messages in both directions. */
export class Page {
  readonly window: BrowserWindow;
  #peer: Peer | undefined;

  constructor(window: BrowserWindow, hub: Hub, role: Role) {
    this.window = window;
    const attach = (): void => {
      this.#peer?.close();
      if (!window.isDestroyed())
        this.#peer = hub.attach('island', (message) => this.send('hub', JSON.stringify(message)));
    };
    // Any sooner, the page would take Cay for unconnected.
    this.on('ready', () => void hub.wired.then(attach));
    this.on('hub', (message) => this.#peer?.receive(message));
    this.on('copy', (text) => void clipboard.writeText(text));
    this.on('openLink', (url) => {
      if (isWebLink(url)) shell.openExternal(url).catch(() => {});
    });
    window.webContents.on('render-process-gone', () => window.destroy());
    window.on('closed', () => this.#peer?.close());
    window.loadURL(`${PAGE_URL}?${role}`).catch(() => {}); // it fails only when the window goes while loading
  }

  send<Channel extends keyof ToPage>(channel: Channel, ...args: ToPage[Channel]): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(channel, ...args);
  }

  /** Hears only this window's main frame, and only while that shows Cay's own page. */
  on<Channel extends keyof ToMain>(channel: Channel, listener: (...args: ToMain[Channel]) => void): void {
    this.window.webContents.ipc.on(channel, ({ sender, senderFrame }: IpcMainEvent, ...args: unknown[]) => {
      const isOwnPage = senderFrame === sender.mainFrame && senderFrame.url.startsWith(PAGE_URL);
      if (isOwnPage && !this.window.isDestroyed()) listener(...(args as ToMain[Channel]));
    });
  }
}
