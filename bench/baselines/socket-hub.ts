/** Holds each hook, sends its body over a WebSocket on the given socket, and answers it with what comes back. */
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

let held: ServerResponse | undefined;

const sockets = new WebSocketServer({ server: createServer().listen(process.argv[2]) });
sockets.on('connection', (plugin) => plugin.on('message', (answer: Buffer) => held?.end(answer)));

const server = createServer((request, response) => {
  held = response;
  void text(request).then((body) => sockets.clients.forEach((plugin) => plugin.send(body)));
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`));
