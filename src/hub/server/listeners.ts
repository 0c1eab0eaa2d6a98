import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { MAX_HELD } from '../../core/store/store.ts';
import { errorCode } from '../machine/files.ts';
import { isListening } from './is-listening.ts';

export interface Handlers {
  readonly request: (request: IncomingMessage, response: ServerResponse) => void;
  readonly upgrade: (request: IncomingMessage, socket: Duplex, head: Buffer) => void;
}

/** Twice what can be held, so that ordinary events always get in. */
export const MAX_CONNECTIONS = 2 * MAX_HELD;

export class AlreadyRunning extends Error {}

function newServer(handlers: Handlers): Server {
  const server = createServer({
    maxHeaderSize: 16_384,
    headersTimeout: 5000,
    requestTimeout: 20_000, // for receiving only: a held response is not bound by it
    connectionsCheckingInterval: 2000,
    // Claude Code reuses sockets, and one closed under it shows as a failed hook. Only a token gets this far.
    keepAliveTimeout: 3_600_000,
  });
  server.maxConnections = MAX_CONNECTIONS;
  return server.on('request', handlers.request).on('upgrade', handlers.upgrade);
}

/** The private socket is also what makes a hub the only one for its folder. Call it with the folder's lock held. */
export async function listenPrivately(path: string, platform: NodeJS.Platform, handlers: Handlers): Promise<Server> {
  const longest = platform === 'linux' ? 107 : 103;
  if (Buffer.byteLength(path) > longest) {
    throw new Error(`${path} is too long for a socket (over ${longest} bytes). Set CAY_HOME to a shorter path.`);
  }
  if (await isListening(path)) throw new AlreadyRunning();
  if (platform !== 'win32') await rm(path, { force: true }); // left by a hub that was killed
  const server = newServer(handlers);
  await once(server.listen(path), 'listening');
  return server;
}

/** Moves to a free port when the one used last time is taken, unless the port is fixed. */
export async function listenOnLoopback(
  port: number,
  isFixed: boolean,
  handlers: Handlers,
): Promise<{ server: Server; port: number }> {
  const server = newServer(handlers);
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (isFixed)
      throw new Error(`Cannot listen on port ${port} (${String(errorCode(error))}). Change CAY_PORT or unset it.`);
    await once(server.listen(0, '127.0.0.1'), 'listening');
  }
  const address = server.address();
  return { server, port: typeof address === 'object' && address ? address.port : port };
}

/** Lets responses that were just ended reach their hooks before the sockets go. */
export async function closeServer(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  const impatience = setTimeout(() => server.closeAllConnections(), 100);
  await closed;
  clearTimeout(impatience);
}
