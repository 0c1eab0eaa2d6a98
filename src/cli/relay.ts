/**
 * What the launcher runs when a shell and curl are not enough: `relay.cjs FOLDER MODE`. It passes a hook event on
 * (on Windows, or without curl), or parks the hooks of a hub that died. It fails in silence.
 */

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { FORWARDED } from '../claude/settings/entries.ts';
import { REPLY_EXIT_CODE } from '../claude/settings/relay-commands.ts';
import { pathsOf, readEnvironment } from '../hub/machine/environment.ts';
import { openLog } from '../hub/machine/log.ts';
import { postEvent } from '../hub/relay/post-event.ts';

const [folder = '', mode = ''] = process.argv.slice(2);
const environment = { ...readEnvironment(process.env, __dirname), folder };
const paths = pathsOf(environment);

async function pause(): Promise<void> {
  const { awaitPickup } = await import('../hub/relay/await-pickup.ts');
  await awaitPickup(environment);
}

async function post(): Promise<void> {
  const answer = await postEvent(environment, mode, await buffer(process.stdin));
  if (mode === 'start') return answer ? pause() : undefined;
  process.stdout.write(answer);
  if (mode === 'wait' && answer) process.exitCode = REPLY_EXIT_CODE;
}

async function park(): Promise<boolean> {
  await readFile(paths.directMarker); // throws when there is nothing to park
  const { parkWithoutHub } = await import('../hub/connect/without-hub.ts');
  return parkWithoutHub(environment);
}

/** The session that is starting must see the change before it calls its first hook. */
async function parkAndWait(): Promise<void> {
  if (await park()) await pause();
}

/** A hub that has quit leaves no socket, and then nothing is amiss. */
function logLoss(): void {
  if (existsSync(paths.socket)) openLog(paths.log).write('- relay: lost the hub, so a request stayed in the terminal');
}

async function run(): Promise<unknown> {
  if (mode === 'watch') return buffer(process.stdin).then(park);
  if (mode === 'wait' && process.env[FORWARDED.attended.variable] === '0') return undefined;
  if (mode === 'park') return parkAndWait();
  if (mode === 'pause') return pause();
  if (mode === 'lost') return logLoss();
  if (mode === 'ask') return post().catch(logLoss);
  return mode === 'start' ? post().catch(parkAndWait) : post();
}

run().catch(() => {});
