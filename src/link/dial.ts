import { existsSync, readFileSync } from 'node:fs';
import WebSocket from 'ws';
import { Client } from '../core/client.ts';
import { CLIENT_PATH, SURFACE_HEADER } from '../core/contract.ts';
import { addressOf, type Home, PRIVATE_HOST } from './address.ts';
import { connectToHub, NotTheHub } from './proof.ts';

export class HubNotRunning extends Error {
  constructor() {
    super('Cay is not running. Start it with `cay` or `cay serve`.');
  }
}

const PATIENCE_MS = 5000;
const HUNG = 'Cay is running but does not answer. Quit it and start it again.';

export interface Link {
  readonly client: Client;
  close(): void;
}

/** Connects to the running hub over its private socket, and resolves once the snapshot is in. */
export async function dial(home: Home, surface: 'cli' | 'deck' = 'cli'): Promise<Link> {
  const paths = addressOf(home);
  if (!existsSync(paths.decidingToken)) throw new HubNotRunning();
  const token = readFileSync(paths.decidingToken, 'utf8').trim(); // starting the thread pool would cost more
  const proven = await connectToHub(paths.socket, token, PATIENCE_MS).catch((error: Error) => {
    if (error instanceof NotTheHub) throw error;
    throw 'code' in error ? new HubNotRunning() : new Error(HUNG);
  });
  const socket = new WebSocket(`ws://${PRIVATE_HOST}${CLIENT_PATH}`, {
    createConnection: () => proven,
    headers: { authorization: `Bearer ${token}`, [SURFACE_HEADER]: surface },
    perMessageDeflate: false,
  });
  const client = new Client((message) => socket.send(JSON.stringify(message)));
  socket.on('message', (data: Buffer) => client.receive(JSON.parse(data.toString())));
  socket.on('close', () => client.drop('Cay has stopped. Start it again with `cay` or `cay serve`.'));

  const patience = setTimeout(() => client.drop(HUNG), PATIENCE_MS);
  try {
    await new Promise<void>((resolve, reject) => {
      socket.on('error', (error) =>
        reject(
          'code' in error
            ? new HubNotRunning()
            : new Error(`Cay refused the connection (${error.message}). Restart Cay.`),
        ),
      );
      client.subscribe(() => (client.status.type === 'offline' ? reject(new Error(client.status.reason)) : resolve()));
    });
  } catch (error) {
    socket.terminate();
    throw error;
  } finally {
    clearTimeout(patience);
  }
  return { client, close: () => socket.terminate() };
}
