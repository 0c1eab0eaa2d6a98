/** `cay demo`: a second Cay in a throwaway folder, with scripted sessions that come in through its real hook door. */

import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_PROJECTS, DEMO_VARIABLES, playDemo } from '../../claude/demo-script.ts';
import { CONFIG_VARIABLE } from '../../claude/variables.ts';
import { connectWithoutHub } from '../../hub/connect/without-hub.ts';
import { type Environment, pathsOf, readEnvironment } from '../../hub/machine/environment.ts';
import { postEvent } from '../../hub/relay/post-event.ts';
import { isListening } from '../../hub/server/is-listening.ts';
import { print } from '../output.ts';
import { startDesktop } from './desktop.ts';

async function makeProjects(root: string): Promise<void> {
  for (const [project, { branch, files }] of Object.entries(DEMO_PROJECTS)) {
    for (const [name, text] of Object.entries({ ...files, '.git/HEAD': `ref: refs/heads/${branch}\n` })) {
      const path = join(root, project, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text);
    }
  }
}

async function play(root: string, environment: Environment, signal: AbortSignal): Promise<void> {
  const pause = (seconds: number): Promise<void> => sleep(seconds * 1000, undefined, { signal });
  const session = { ...environment, variables: DEMO_VARIABLES };
  while (!(await isListening(pathsOf(environment).socket))) await pause(0.05);
  await playDemo({
    pause,
    pathOf: (project, file = '') => join(root, project, file),
    send: (payload, mode) => postEvent(session, mode, JSON.stringify(payload)),
  });
}

export async function demo({ variables, dist }: Environment): Promise<void> {
  const root = await mkdtemp(join(tmpdir(), 'cay-demo-'));
  const folders = { CAY_HOME: join(root, 'cay'), [CONFIG_VARIABLE]: join(root, 'claude'), CAY_PORT: '', CAY_DEMO: '1' };
  const environment = readEnvironment({ ...variables, ...folders }, dist);
  const ending = new AbortController();
  try {
    await makeProjects(root);
    await connectWithoutHub(environment, environment.settingsPath, false);
    print(
      `This is a demo: nothing runs, and your settings are not touched. Answer each card to see the next; Ctrl-C ends it.`,
    );
    print(`To try the command line on it: CAY_HOME=${folders.CAY_HOME} cay pending`);
    play(root, environment, ending.signal).catch(() => {}); // it fails only when Cay is quit under it
    await startDesktop(environment);
  } finally {
    ending.abort();
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}
