/** connections.json: which settings files Cay is connected to, and what it needs to give each back. */
import * as z from 'zod/mini';
import { readStored, writeStored } from '../stored.ts';

const record = z.object({
  settingsPath: z.string(),
  isRelayedByChoice: z.boolean(),
  /** The Claude Code version last seen, for when Cay starts with no PATH to find it on. */
  claudeVersion: z.optional(z.string()),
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
