/**
 * What the launcher runs when a shell and curl are not enough: `relay.cjs FOLDER MODE`. It passes a hook event on
 * (on Windows, or without curl), or parks the hooks of a hub that died. It fails in silence.
 */

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  FORWARDED,
  HOOK_PATH,
  MODE_HEADER,
  PROXY_HEADER,
  REPORT_TIMEOUT_SECONDS,
  SETTINGS_PICKUP_MS,
  TERMINAL_HEADER,
  TOKEN_HEADER,
} from '../claude/settings/entries.ts';
import { REPLY_EXIT_CODE } from '../claude/settings/relay-commands.ts';
import { namesProxy } from '../claude/settings/scopes.ts';
import { TERMINAL_VARIABLES } from '../claude/variables.ts';
import { pathsOf, readEnvironment } from '../hub/machine/environment.ts';
import { openLog } from '../hub/machine/log.ts';
import { PRIVATE_HOST } from '../link/address.ts';
import { connectToHub } from '../link/proof.ts';

const [folder = '', mode = ''] = process.argv.slice(2);
const environment = { ...readEnvironment(process.env, __dirname), folder };
const paths = pathsOf(environment);

async function post(): Promise<void> {
  const token = (await readFile(paths.reportingToken, 'utf8')).trim();
  const patience = (REPORT_TIMEOUT_SECONDS - 1) * 1000;
  const headers = {
    host: PRIVATE_HOST,
    'content-type': 'application/json',
    [MODE_HEADER]: mode,
    [TOKEN_HEADER]: token,
    [TERMINAL_HEADER]: new URLSearchParams(
      Object.entries(process.env).filter((entry): entry is [string, string] => TERMINAL_VARIABLES.includes(entry[0])),
    ).toString(),
    [PROXY_HEADER]: namesProxy(process.env) ? '1' : '',
    ...Object.fromEntries(
      Object.values(FORWARDED).map(({ header, variable }) => [header, process.env[variable] ?? '']),
    ),
  };
  const signal = mode === 'ask' || mode === 'wait' ? undefined : AbortSignal.timeout(patience);
  const body = await buffer(process.stdin);
  const socket = await connectToHub(paths.socket, token, patience);
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = { createConnection: () => socket, path: HOOK_PATH, method: 'POST', headers, signal };
    request(options, resolve).on('error', reject).end(body);
  });
  const answer = await buffer(response);
  if (mode === 'start') return answer.length > 0 ? sleep(SETTINGS_PICKUP_MS) : undefined;
  process.stdout.write(answer);
  if (mode === 'wait' && answer.length > 0) process.exitCode = REPLY_EXIT_CODE;
}

async function park(): Promise<boolean> {
  await readFile(paths.directMarker); // throws when there is nothing to park
  const { parkWithoutHub } = await import('../hub/connect/without-hub.ts');
  return parkWithoutHub(environment);
}

/** The session that is starting must see the change before it calls its first hook. */
async function parkAndWait(): Promise<void> {
  if (await park()) await sleep(SETTINGS_PICKUP_MS);
}

/** A hub that has quit leaves no socket, and then nothing is amiss. */
function logLoss(): void {
  if (existsSync(paths.socket)) openLog(paths.log).write('- relay: lost the hub, so a request stayed in the terminal');
}

async function run(): Promise<unknown> {
  if (mode === 'watch') return buffer(process.stdin).then(park);
  if (mode === 'wait' && process.env.CLAUDE_CODE_SESSION_ATTENDED === '0') return undefined;
  if (mode === 'park') return parkAndWait();
  if (mode === 'pause') return sleep(SETTINGS_PICKUP_MS);
  if (mode === 'lost') return logLoss();
  if (mode === 'ask') return post().catch(logLoss);
  return mode === 'start' ? post().catch(parkAndWait) : post();
}

run().catch(() => {});
