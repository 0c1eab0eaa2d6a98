/** Stands where the plugin does, and passes each message between the hub and the deck's host. */
import { once } from 'node:events';
import { WebSocket } from 'ws';

const [hubSocket, hostPort] = process.argv.slice(2);
const hub = new WebSocket(`ws+unix:${hubSocket}`);
const host = new WebSocket(`ws://127.0.0.1:${hostPort}`);
hub.on('message', (data) => host.send(data));
host.on('message', (data) => hub.send(data));
await Promise.all([once(hub, 'open'), once(host, 'open')]);
console.log('linked');
