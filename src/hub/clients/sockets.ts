import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { parseObject } from '../../claude/json.ts';
import { CLIENT_PATH, type HubMessage, SUBPROTOCOL, SURFACE_HEADER } from '../../core/contract.ts';
import type { Surface } from '../../core/model.ts';
import { hasOwnHost, hasOwnOrigin, isFromBrowser } from '../server/door.ts';
import { isToken } from '../server/tokens.ts';
import type { BrowserKeys } from './browser-keys.ts';
import type { Peer } from './peer.ts';

export type Attach = (surface: Surface, send: (message: HubMessage) => void) => Peer;

const MAX_COMMAND_BYTES = 8 * 1024 * 1024;
/** A client this far behind has stopped reading. It gets a fresh snapshot if it comes back. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024;

/** WebSocket clients: the browser page with its key, and programs with the deciding token. */
export class ClientSockets {
  readonly #server = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_COMMAND_BYTES,
    handleProtocols: () => SUBPROTOCOL,
  });
  readonly #decidingToken: string;
  readonly #keys: BrowserKeys;
  readonly #attach: Attach;

  constructor(decidingToken: string, keys: BrowserKeys, attach: Attach) {
    this.#decidingToken = decidingToken;
    this.#keys = keys;
    this.#attach = attach;
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const surface = this.#identify(request);
    if (surface) return this.#server.handleUpgrade(request, socket, head, (client) => this.#serve(client, surface));
    socket.on('error', () => {});
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () => socket.destroy());
  }

  close(): void {
    for (const client of this.#server.clients) client.terminate();
  }

  #identify(request: IncomingMessage): Surface | undefined {
    if (request.url !== CLIENT_PATH || !hasOwnHost(request)) return undefined;
    if (isFromBrowser(request)) {
      // A page cannot set headers on a WebSocket, so its key travels as a second subprotocol.
      const key = request.headers['sec-websocket-protocol']?.split(',')[1]?.trim();
      return hasOwnOrigin(request) && this.#keys.isKey(key) ? 'browser' : undefined;
    }
    if (!isToken(request.headers.authorization, `Bearer ${this.#decidingToken}`)) return undefined;
    return request.headers[SURFACE_HEADER] === 'deck' ? 'deck' : 'cli';
  }

  #serve(client: WebSocket, surface: Surface): void {
    const peer = this.#attach(surface, (message) => {
      if (client.bufferedAmount > MAX_UNSENT_BYTES) client.terminate();
      else client.send(JSON.stringify(message));
    });
    client.on('message', (data) => peer.receive(parseObject(data)));
    client.on('error', () => client.terminate());
    client.on('close', () => peer.close());
  }
}
