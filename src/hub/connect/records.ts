/** connections.json: which settings files Cay is connected to, and what it needs to give each back. */

import * as z from 'zod/mini';
import { compareVersions } from '../../claude/version.ts';
import { DAY_MS } from '../../core/clock.ts';
import { readStored, writeStored } from '../machine/stored.ts';

const record = z.object({
  settingsPath: z.string(),
  isRelayedByChoice: z.boolean(),
  /** The Claude Code version last seen, for when Cay starts with no PATH to find it on. */
  claudeVersion: z.optional(z.string()),
  /** An editor or an SDK brings a Claude Code of its own, which reads the same file. */
  oldestSession: z.optional(z.object({ version: z.string(), seenAt: z.number() })),
  hasSeenProxy: z.optional(z.boolean()),
  /** Project settings under which HTTP hooks would not work. */
  projectFiles: z.optional(z.array(z.string())),
  original: z.object({
    blank: z.optional(z.nullable(z.string())),
    empties: z.record(z.string(), z.string()),
    statusLine: z.optional(z.string()),
  }),
});

const schema = z.object({ port: z.optional(z.int().check(z.gte(1), z.lte(65_535))), files: z.array(record) });

const FORMAT = { version: 1, schema };

export type FileRecord = z.infer<typeof record>;
export type Records = z.infer<typeof schema>;

export async function readRecords(path: string, warn: (message: string) => void): Promise<Records> {
  return (await readStored(path, FORMAT, warn)) ?? { files: [] };
}

export const writeRecords = (path: string, records: Records): Promise<void> => writeStored(path, FORMAT, records);

const SESSION_MEMORY_MS = 7 * DAY_MS;

export function sessionVersionOf(seen: FileRecord['oldestSession'], now: number): string | undefined {
  return seen && now - seen.seenAt < SESSION_MEMORY_MS ? seen.version : undefined;
}

/** The oldest Claude Code that is known to read the file. */
export function versionToSuit({ claudeVersion, oldestSession }: FileRecord, now: number): string | undefined {
  return [claudeVersion, sessionVersionOf(oldestSession, now)]
    .filter((version) => version !== undefined)
    .sort(compareVersions)[0];
}
