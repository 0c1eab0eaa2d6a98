/** `cay demo`: a second Cay in a throwaway folder, with scripted sessions that come in through its real hook door. */
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_PROJECTS, playDemo, type Stage } from '../../claude/demo-script.ts';
import { isObject } from '../../claude/json.ts';
import { cayEntriesIn, MODE_HEADER } from '../../claude/settings/entries.ts';
import { parseSettings } from '../../claude/settings/settings-text.ts';
import { readSettingsText } from '../../hub/connect/settings-file.ts';
import { connectWithoutHub } from '../../hub/connect/without-hub.ts';
import { type Environment, readEnvironment } from '../../hub/machine/environment.ts';
import { runHook } from '../../hub/relay/run-hook.ts';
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

async function play(root: string, { settingsPath }: Environment, signal: AbortSignal): Promise<void> {
  const pause = (seconds: number): Promise<void> => sleep(seconds * 1000, undefined, { signal });
  const stage: Stage = {
    pause,
    pathOf: (project, file) => join(root, project, file),
    async send(project, payload, mode) {
      const entries = cayEntriesIn(parseSettings(await readSettingsText(settingsPath)));
      const hook = entries.find(({ event }) => event === 'PermissionRequest')?.hook;
      if (!hook) return pause(0.2).then(() => stage.send(project, payload, mode)); // the hub is still starting
      const headers = { ...(isObject(hook.headers) && hook.headers), [MODE_HEADER]: mode ?? 'report' };
      const cwd = join(root, project);
      return runHook({ ...hook, headers }, JSON.stringify({ session_id: `demo-${project}`, cwd, ...payload }));
    },
  };
  await playDemo(stage);
}

export async function demo({ variables, dist }: Environment): Promise<void> {
  const root = await mkdtemp(join(tmpdir(), 'cay-demo-'));
  const folders = { CAY_HOME: join(root, 'cay'), CLAUDE_CONFIG_DIR: join(root, 'claude'), CAY_PORT: '', CAY_DEMO: '1' };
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
