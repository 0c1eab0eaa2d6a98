/** Who may come in. Each check gives the status to refuse with, or nothing. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { TOKEN_HEADER } from '../../claude/settings/entries.ts';
import { PRIVATE_HOST } from '../../link/address.ts';
import { isToken } from './tokens.ts';

const TOKEN_KEY = TOKEN_HEADER.toLowerCase();

/** An exact Host defeats DNS rebinding. */
export function hasOwnHost({ headers, socket: { localPort } }: IncomingMessage): boolean {
  return headers.host === (localPort ? `127.0.0.1:${localPort}` : PRIVATE_HOST);
}

export function isFromBrowser({ headers }: IncomingMessage): boolean {
  return (
    'origin' in headers || 'referer' in headers || Object.keys(headers).some((name) => name.startsWith('sec-fetch-'))
  );
}

export function hasOwnOrigin({ headers, socket: { localPort } }: IncomingMessage): boolean {
  return localPort !== undefined && headers.origin === `http://127.0.0.1:${localPort}`;
}

export function refusalOfHook(request: IncomingMessage, token: string | undefined): number | undefined {
  if (request.method !== 'POST') return 405;
  if (isFromBrowser(request)) return 403;
  if (!isToken(request.headers[TOKEN_KEY], token)) return 401;
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) return 415;
  return undefined;
}

/** No body and no reason, and the connection is not kept. */
export function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { connection: 'close', 'content-length': 0 }).end();
}
