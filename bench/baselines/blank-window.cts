/** A blank transparent window of the island's size, and a tray. With --words, a posted command shows on its page. */
const { app, BrowserWindow, Menu, nativeImage, Tray }: typeof import('electron') = require('electron');

const PRELOAD = `require('electron').ipcRenderer.on('word', (_, word) => { document.querySelector('p').textContent = word; });`;
const preload = `${__dirname}/preload.js`;
const takesWords = process.argv.includes('--words');
/** A tray that is collected disappears. */
const kept: unknown[] = [];

function serveWords(page: Electron.WebContents): void {
  const http: typeof import('node:http') = require('node:http');
  const server = http.createServer((request, response) => {
    let body = '';
    request
      .on('data', (chunk: Buffer) => (body += chunk.toString()))
      .on('end', () => {
        page.send('word', JSON.parse(body).tool_input.command);
        response.end();
      });
  });
  server.listen(0, '127.0.0.1', () => console.log(`port ${(server.address() as import('node:net').AddressInfo).port}`));
}

if (takesWords) require('node:fs').writeFileSync(preload, PRELOAD);
app.setPath('userData', `${__dirname}/data`);
Menu.setApplicationMenu(null);
void app.whenReady().then(() => {
  const window = new BrowserWindow({
    width: 540,
    height: 680,
    show: false,
    frame: false,
    transparent: true,
    focusable: false,
    alwaysOnTop: true,
    type: 'toolbar',
    webPreferences: { sandbox: true, spellcheck: false, ...(takesWords && { preload }) },
  });
  window.once('ready-to-show', () => {
    window.showInactive();
    console.log('blank');
  });
  void window.loadURL('data:text/html,<p></p>');
  const tray = new Tray(nativeImage.createFromBitmap(Buffer.alloc(32 * 32 * 4, 255), { width: 32, height: 32 }));
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]));
  kept.push(window, tray);
  if (takesWords) serveWords(window.webContents);
});
