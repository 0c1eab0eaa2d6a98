/** Runs the app in the folder that is its last argument, and says when a window of it is shown. */
const electron: typeof import('electron') = require('electron');

electron.app.on('browser-window-created', (_, window) => window.once('show', () => console.log('shown')));
require(process.argv.at(-1) ?? '');
