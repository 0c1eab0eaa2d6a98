import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { KEY_PATH, TICKET_HEADER } from '../../core/contract.ts';
import { hasOwnOrigin, refuse } from '../server/door.ts';
import type { BrowserKeys } from './browser-keys.ts';

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

const SAFETY_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** One of the page's built files with the headers to serve it under, for a browser and for Electron alike. */
export async function pageFile(
  dist: string,
  path: string,
): Promise<{ body: Buffer; headers: Record<string, string> } | undefined> {
  const name = path === '/' ? 'index.html' : /^\/(assets\/[\w-]+\.\w+)$/.exec(path)?.[1];
  const type = CONTENT_TYPES.get(extname(name ?? ''));
  const body = name && type && (await readFile(join(dist, 'renderer', name)).catch(() => undefined));
  return body ? { body, headers: { ...SAFETY_HEADERS, 'content-type': type } } : undefined;
}

/** Opened from the address bar or another program, or asked for by the page itself. Never from another site. */
function isOwnRequest(request: IncomingMessage): boolean {
  const { origin, 'sec-fetch-site': site = 'none' } = request.headers;
  return (origin === undefined || hasOwnOrigin(request)) && (site === 'none' || site === 'same-origin');
}

export async function servePage(
  request: IncomingMessage,
  response: ServerResponse,
  dist: string,
  keys: BrowserKeys,
): Promise<void> {
  if (!isOwnRequest(request)) return refuse(response, 403);
  if (request.method === 'POST' && request.url === KEY_PATH) {
    const key = hasOwnOrigin(request) && keys.redeem(request.headers[TICKET_HEADER]);
    if (!key) return refuse(response, 401);
    return void response
      .writeHead(200, { ...SAFETY_HEADERS, connection: 'close', 'content-type': 'text/plain' })
      .end(key);
  }
  const file = request.method === 'GET' ? await pageFile(dist, request.url ?? '') : undefined;
  if (!file) return refuse(response, 404);
  response.writeHead(200, { ...file.headers, connection: 'close' }).end(file.body);
}
