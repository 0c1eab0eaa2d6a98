import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import {
  FORWARDED,
  HOOK_PATH,
  MODE_HEADER,
  PROXY_HEADER,
  REPORT_TIMEOUT_SECONDS,
  TERMINAL_HEADER,
  TOKEN_HEADER,
} from '../../claude/settings/entries.ts';
import { namesProxy } from '../../claude/settings/scopes.ts';
import { TERMINAL_VARIABLES } from '../../claude/variables.ts';
import { PRIVATE_HOST } from '../../link/address.ts';
import { connectToHub } from '../../link/proof.ts';
import { responseTo } from '../../link/response.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';

const PATIENCE_MS = (REPORT_TIMEOUT_SECONDS - 1) * 1000;

function forwardedHeaders({ variables }: Environment): Record<string, string> {
  const terminal = Object.entries(variables).filter((entry): entry is [string, string] =>
    TERMINAL_VARIABLES.includes(entry[0]),
  );
  return {
    [TERMINAL_HEADER]: new URLSearchParams(terminal).toString(),
    [PROXY_HEADER]: namesProxy(variables) ? '1' : '',
    ...Object.fromEntries(Object.values(FORWARDED).map(({ header, variable }) => [header, variables[variable] ?? ''])),
  };
}

/** Passes one hook event to the hub over the private socket, and resolves with its answer. */
export async function postEvent(environment: Environment, mode: string, body: Buffer | string): Promise<string> {
  const paths = pathsOf(environment);
  const token = (await readFile(paths.reportingToken, 'utf8')).trim();
  const headers = {
    host: PRIVATE_HOST,
    'content-type': 'application/json',
    [MODE_HEADER]: mode,
    [TOKEN_HEADER]: token,
    ...forwardedHeaders(environment),
  };
  const signal = mode === 'ask' || mode === 'wait' ? undefined : AbortSignal.timeout(PATIENCE_MS);
  const socket = await connectToHub(paths.socket, token, PATIENCE_MS);
  const options = { createConnection: () => socket, path: HOOK_PATH, method: 'POST', headers, signal };
  return text(await responseTo(request(options), body));
}
