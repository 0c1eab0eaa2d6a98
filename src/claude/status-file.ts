/** `<config>/sessions/<pid>.json`. It is undocumented, so it is only ever a hint, and any field may vanish. */

import * as z from 'zod/mini';
import type { Host } from '../core/model.ts';
import { hostOf } from './origin.ts';
import { lenient, type Payload } from './payload.ts';
import { parseVersion } from './version.ts';

export const STATUS_FOLDER = 'sessions';

const schema = z.object({
  pid: z.int().check(z.positive()),
  sessionId: z.string(),
  status: lenient(z.enum(['idle', 'busy', 'waiting'])),
  entrypoint: lenient(z.string()),
  version: lenient(z.string()),
  cwd: lenient(z.string()),
});

export interface SessionStatus {
  readonly pid: number;
  readonly sessionId: string;
  readonly status?: 'idle' | 'busy' | 'waiting';
  readonly host?: Host;
  readonly version?: string;
  readonly cwd?: string;
}

export function parseStatus(text: string): SessionStatus {
  const { pid, sessionId, status, entrypoint, version, cwd } = schema.parse(JSON.parse(text));
  return { pid, sessionId, status, cwd, host: hostOf(entrypoint), version: parseVersion(version ?? '') };
}

/** A transcript is `<config>/projects/<project>/<session>.jsonl`. */
export function configFolderOf({ transcript_path: path = '' }: Payload): string | undefined {
  return /^(.+)[\\/]projects[\\/][^\\/]+[\\/][^\\/]+\.jsonl$/.exec(path)?.[1];
}
