/** Everything that is made and checked before each start of `claude`. */

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { JsonObject } from '../../claude/json.ts';
import { checkArguments, legArguments } from '../../claude/run/arguments.ts';
import { anchorSettings, gatedSettings, HOOKS_ON, isInlineSettings, trialSettings } from '../../claude/run/settings.ts';
import { parseSettings } from '../../claude/settings/settings-text.ts';
import { CONFIG_VARIABLE } from '../../claude/variables.ts';
import { isAtLeast, OLDEST_TESTED } from '../../claude/version.ts';
import { errorMessage } from '../../core/text.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { inheritedVariables } from '../../hub/machine/environment.ts';
import { writeWhole } from '../../hub/machine/files.ts';
import { findClaude, installedClaudeVersion } from '../../hub/machine/programs.ts';
import type { Run } from '../../hub/runs/formats.ts';
import type { RunFiles } from '../../hub/runs/run-files.ts';
import { trialProof } from './judge.ts';

const TRIAL_TIMEOUT_MS = 60_000;

export interface Launch {
  start(opening: readonly string[], stdin: 'inherit' | 'ignore'): ChildProcess;
}

const settingsPathOf = (files: RunFiles): string => files.path('settings.json');

/** The user's settings may hold secrets, so the copy lasts no longer than the leg. */
export const forgetSettings = (files: RunFiles): Promise<void> => rm(settingsPathOf(files), { force: true });

async function readSettings(value: string, cwd: string): Promise<JsonObject> {
  const path = isInlineSettings(value) ? undefined : resolve(cwd, value);
  try {
    return anchorSettings(parseSettings(path ? await readFile(path, 'utf8') : value), path ? dirname(path) : cwd);
  } catch (error) {
    throw new Error(`Cannot use ${path ?? 'the JSON'} as --settings: ${errorMessage(error)}.`);
  }
}

async function findUsableClaude(environment: Environment): Promise<string> {
  const claude = await findClaude(environment);
  if (!claude) throw new Error('Cannot find `claude`. Install Claude Code, or add its folder to PATH.');
  const version = await installedClaudeVersion(environment);
  if (isAtLeast(version, OLDEST_TESTED)) return claude;
  const found = version ? `is ${version}` : 'did not tell its version';
  throw new Error(`A gate needs Claude Code ${OLDEST_TESTED} or later, and ${claude} ${found}. Run \`claude update\`.`);
}

/** Throws unless Claude Code has been seen to load the settings and to run the gate. */
export async function prepareLaunch(environment: Environment, files: RunFiles, run: Run, leg: string): Promise<Launch> {
  const { cwd, rules } = run;
  if (!existsSync(cwd)) throw new Error(`The run's folder, ${cwd}, is gone.`);
  const gate = join(environment.dist, 'gate.cjs');
  const inboxFolder = dirname(files.folder);
  const program = [environment.runtime, gate, inboxFolder, run.id, leg];
  const own = await Promise.all(run.settings.map((value) => readSettings(value, cwd)));
  const settings = gatedSettings(own, { rules, cwd, program, inboxFolder });
  const claude = await findUsableClaude(environment);

  const env = { ...inheritedVariables(environment), ...HOOKS_ON, [CONFIG_VARIABLE]: run.configFolder };
  const path = settingsPathOf(files);

  // One value that Claude Code dislikes voids the whole file in silence, and only Claude Code knows which those are.
  await writeWhole(path, JSON.stringify(trialSettings(settings, program)));
  await once(spawn(claude, checkArguments(path), { cwd, env, stdio: 'ignore', timeout: TRIAL_TIMEOUT_MS }), 'exit');
  if (!existsSync(trialProof(files, leg))) {
    throw new Error(
      [
        'Claude Code did not run the gate in a trial start, so the run was not started. Check that:',
        ...(own.length > 0 ? ['- your --settings are valid: `claude --settings FILE doctor` names a bad value'] : []),
        "- your organisation's managed settings allow hooks",
        `- ${gate} is there and whole; if not, install Cay again`,
      ].join('\n'),
    );
  }

  await writeWhole(path, JSON.stringify(settings));
  return {
    start: (opening, stdin) =>
      spawn(claude, legArguments(path, run.args, opening), { cwd, env, stdio: [stdin, 'pipe', 'inherit'] }),
  };
}
