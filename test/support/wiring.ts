/** For tests of what is in the settings, and of a hub in the test's own process. */
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { wiringOf } from '../../src/claude/settings/entries.ts';
import { startHub } from '../../src/hub/hub.ts';
import { readEnvironment } from '../../src/hub/machine/environment.ts';
import { run } from './processes.ts';
import { until } from './until.ts';
import { CAY } from './world.ts';

/** Atomically, as a careful tool would. */
export function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.test`, JSON.stringify(value, null, 2));
  renameSync(`${path}.test`, path);
}

export function editSettings({ settingsPath }, change) {
  const settings = JSON.parse(readFileSync(settingsPath, 'utf8'));
  change(settings);
  writeJson(settingsPath, settings);
}

export const wiringIn = (world) => wiringOf(world.entries());

export const wired = (world, wiring) => until(() => wiringIn(world) === wiring, `${wiring} hooks`);

/** Runs a command hook as a terminal session would. */
export const runCommand = (world, { command }, payload, env = {}) =>
  run('/bin/sh', ['-c', command], {
    env: { ...world.env, CLAUDE_CODE_ENTRYPOINT: 'cli', ...env },
    input: JSON.stringify(payload),
  });

/** The real hub, with managed settings in the world rather than the machine's. */
export async function serveManaged(world) {
  const managedFolder = join(world.root, 'managed');
  const hub = await startHub({ ...readEnvironment(world.env, dirname(CAY)), managedFolder });
  onTestFinished(() => hub.stop());
  await world.dial();
  await world.client.call({ type: 'connect' });
  return managedFolder;
}

/** An environment in which Node runs this script before Cay's own. */
export function preloading(world, script) {
  const path = join(world.root, 'preload.cjs');
  writeFileSync(path, script);
  return { NODE_OPTIONS: `--require ${path}` };
}
