/** Opens a link that can approve commands, without showing it to other users in the list of processes. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Environment } from '../hub/machine/environment.ts';
import { inheritedVariables } from '../hub/machine/environment.ts';

/** Linux lists every TCP socket with its two ends, in hexadecimal, and its owner. */
async function isFromThisUser({ remotePort = 0, localPort = 0 }: Socket): Promise<boolean> {
  const end = (port: number): string => `0100007F:${port.toString(16).toUpperCase().padStart(4, '0')}`;
  const rows = (await readFile('/proc/net/tcp', 'utf8')).split('\n').map((row) => row.trim().split(/\s+/));
  const row = rows.find(([, from, to]) => from === end(remotePort) && to === end(localPort));
  const isEstablished = row?.[3] === '01'; // a closing socket is listed as root's
  return isEstablished && Number(row[7]) === process.getuid?.();
}

/** An address that holds no secret, and redirects this user's first visit to the link. */
async function privateRedirect(link: string): Promise<string> {
  const server = createServer((request, response) => {
    const answer = (isOwn: boolean): void => {
      if (!isOwn) return void response.writeHead(403, { connection: 'close' }).end();
      response.writeHead(303, { location: link, connection: 'close' }).end();
      server.close();
    };
    isFromThisUser(request.socket).then(answer, () => answer(false));
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export async function openInBrowser(link: string, environment: Environment): Promise<void> {
  const { platform } = environment;
  const env = inheritedVariables(environment);
  function open(program: string, args: string[], input = ''): void {
    const child = spawn(program, args, { env, detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
    child.on('error', () => {}).unref();
    child.stdin.on('error', () => {}).end(input);
  }
  if (platform === 'darwin') open('osascript', ['-'], `open location "${link}"`);
  else if (platform === 'win32')
    open('rundll32', ['url.dll,FileProtocolHandler', link]); // hidden from other users
  else open('xdg-open', [await privateRedirect(link)]);
}
