import type { Origin } from '../core/events.ts';
import type { Host } from '../core/model.ts';
import type { Payload } from './payload.ts';

const MODE_NOTES = new Map([
  ['auto', 'Auto mode: rarely asks'],
  ['bypassPermissions', 'Bypass mode: rarely asks'],
  ['dontAsk', "Don't-ask mode: never asks"],
]);

export const modeNoteOf = (mode: string | undefined): string | undefined => MODE_NOTES.get(mode ?? '');

/**
 * From CLAUDE_CODE_ENTRYPOINT. Undefined when the hook did not forward it. A script that an editor's session starts
 * inherits the editor's entrypoint, and differs only in being unattended.
 */
export function hostOf(entrypoint: string | undefined, isUnattended = false): Host | undefined {
  if (!entrypoint || entrypoint.startsWith('$')) return undefined;
  if (entrypoint === 'cli') return 'terminal';
  return isUnattended || entrypoint.startsWith('sdk-') ? 'headless' : 'editor';
}

export function originOf(payload: Payload, host: Host | undefined): Origin {
  return {
    sessionId: payload.session_id,
    cwd: payload.cwd,
    host,
    turnId: payload.prompt_id,
    mode: payload.permission_mode,
    modeNote: modeNoteOf(payload.permission_mode),
    subagent: payload.agent_id ? { id: payload.agent_id, type: payload.agent_type ?? '' } : undefined,
  };
}

export const sessionIdOf = (payload: Payload): string => payload.session_id;
