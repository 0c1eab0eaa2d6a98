/** The links that lie in Claude Code's settings. */

import { randomUUID } from 'node:crypto';
import { modeNoteOf } from '../../claude/origin.ts';
import { type Entry, permissionHookIn } from '../../claude/settings/entries.ts';
import { areSameHooks } from '../../claude/settings/same-entries.ts';
import {
  defaultModeIn,
  hasOtherPermissionHook,
  hookBlockerIn,
  type SettingsScope,
} from '../../claude/settings/scopes.ts';
import { probeEcho, probeRequest } from '../../claude/test-request.ts';
import { type Check, fault, note, ok } from '../../core/doctor.ts';
import type { Session } from '../../core/model.ts';
import { errorMessage, shortId } from '../../core/text.ts';
import type { Plan } from '../connect/plan.ts';
import type { Environment } from '../machine/environment.ts';
import { runHook } from '../relay/run-hook.ts';
import { checkTokenIsPrivate } from './machine-checks.ts';

export const RECONNECT = 'Run `cay connect`, or click Repair in the island.';
const ROUND_TRIP_MS = 10_000;

async function checkRoundTrip(present: readonly Entry[]): Promise<Check> {
  const hook = permissionHookIn(present) ?? {};
  const nonce = randomUUID();
  try {
    const answer = await runHook(hook, probeRequest(nonce), AbortSignal.timeout(ROUND_TRIP_MS));
    if (answer !== probeEcho(nonce)) throw new Error("Cay's answer did not come back");
    return ok('Round trip', 'A test went through the installed hook and came back.');
  } catch (error) {
    return fault('Round trip', `A test through the installed hook failed: ${errorMessage(error)}.`, RECONNECT);
  }
}

export async function checkFile(
  environment: Environment,
  settingsPath: string,
  planning: Promise<Plan>,
  isRunning: boolean,
): Promise<Check[]> {
  const plan = await planning.catch(errorMessage);
  if (typeof plan === 'string') {
    const fix = 'Correct the file. Claude Code ignores all of it, hooks included, until then.';
    return [fault('Settings', `${settingsPath} cannot be read: ${plan}.`, fix)];
  }
  const valid = ok('Settings', `${settingsPath} is valid.`);
  // A changed entry is not run: it is no longer known to be Cay's.
  if (!areSameHooks(plan.present, plan.entries)) {
    return [valid, fault('Entries', `Cay's hooks in ${settingsPath} are missing, changed or out of date.`, RECONNECT)];
  }
  const { wiring, reason } = plan.connection;
  const current = ok('Entries', `The hooks are current and ${wiring}${reason ? `, because ${reason}` : ''}.`);
  const exposure = wiring === 'direct' ? await checkTokenIsPrivate(environment, settingsPath) : [];
  return isRunning ? [valid, current, await checkRoundTrip(plan.present), ...exposure] : [valid, current];
}

export function checkHooksAreOn(scopes: readonly SettingsScope[]): Check[] {
  const faults = scopes.flatMap((scope) => {
    const key = hookBlockerIn(scope);
    if (!key) return [];
    const fix = scope.kind === 'managed' ? 'Ask whoever manages this machine to allow user hooks.' : `Remove ${key}.`;
    return fault('Hooks allowed', `${key} in ${scope.path} turns Cay's hooks off.`, fix);
  });
  return faults.length > 0 ? faults : [ok('Hooks allowed', 'No settings file turns hooks off.')];
}

/** Names the file alone: another tool's command line may hold its token. */
export function checkOtherHooks(scopes: readonly SettingsScope[]): Check {
  const paths = scopes.filter(hasOtherPermissionHook).map(({ path }) => path);
  if (paths.length === 0) return ok('Other hooks', 'No other PermissionRequest hook is in the settings.');
  const text = `Another PermissionRequest hook is in ${paths.join(' and ')}. If it answers first, your answer is ignored.`;
  return note('Other hooks', text, 'Remove it if answers from Cay seem to be lost.');
}

export function checkModes(scopes: readonly SettingsScope[], sessions: readonly Session[]): Check[] {
  const ofSessions = sessions.flatMap(({ id, modeNote, host }) => {
    const name = `Session ${shortId(id)}`;
    if (host === 'headless') return note('Mode', `${name} is headless, so Cay never holds its requests.`);
    return modeNote ? note('Mode', `${name}: ${modeNote}.`, 'Press Shift+Tab there to change the mode.') : [];
  });
  const fix = 'To be asked, set permissions.defaultMode to "default".';
  const ofFiles = scopes.flatMap((scope) => {
    const modeNote = modeNoteOf(defaultModeIn(scope));
    return modeNote ? note('Mode', `${scope.path} sets the mode. ${modeNote}.`, fix) : [];
  });
  const notes = [...ofSessions, ...ofFiles];
  if (notes.length > 0) return notes;
  return sessions.some(({ mode }) => mode) || scopes.some(defaultModeIn)
    ? [ok('Mode', 'No session or setting is in a mode that skips prompts.')]
    : [note('Mode', 'No mode is set, and a fresh Claude Code starts in auto mode, which rarely asks.', fix)];
}
