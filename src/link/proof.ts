/** Any user may take a named pipe's name while Cay is not running, so the hub must first show that it knows the token. */

import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { PRIVATE_HOST } from './address.ts';
import { responseTo } from './response.ts';

export const PROOF_PATH = '/proof';
export const CHALLENGE_HEADER = 'x-cay-challenge';
export const PROOF_HEADER = 'x-cay-proof';

export class NotTheHub extends Error {}

export const proofOf = (token: string, challenge: string): string =>
  createHmac('sha256', token).update(challenge).digest('hex');

/** Resolves with the very connection on which the proof came. */
export async function connectToHub(path: string, token: string, patienceMs: number): Promise<Socket> {
  const challenge = randomBytes(16).toString('hex');
  const socket = connect(path).on('error', () => {});
  const impatience = setTimeout(() => socket.destroy(new Error('it does not answer')), patienceMs);
  try {
    const headers = { host: PRIVATE_HOST, connection: 'keep-alive', [CHALLENGE_HEADER]: challenge };
    const response = await responseTo(request({ createConnection: () => socket, path: PROOF_PATH, headers }));
    if (!response.headers[PROOF_HEADER]?.includes(proofOf(token, challenge))) {
      throw new NotTheHub(`What listens at ${path} is not this Cay, so it was sent nothing. End it, then start Cay.`);
    }
    const freed = once(socket, 'free');
    response.resume();
    await freed;
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(impatience);
  }
}
