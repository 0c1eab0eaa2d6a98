/** JSON files in Cay's folder. Each carries a format version, and none is overwritten because it could not be read. */
import { readFile, rename } from 'node:fs/promises';
import * as z from 'zod/mini';
import { ifMissing, writeWhole } from './files.ts';

export interface Format<Value> {
  readonly version: number;
  readonly schema: z.ZodMiniType<Value>;
}

const versioned = z.object({ version: z.int() });

export const fileStamp = (): string => new Date().toISOString().replaceAll(':', '-');

/** Undefined for a missing file, and for a damaged one, which is set aside. Throws for one from a newer Cay. */
export async function readStored<Value>(
  path: string,
  format: Format<Value>,
  warn: (message: string) => void,
): Promise<Value | undefined> {
  const bytes = await readFile(path).catch(ifMissing);
  if (!bytes) return undefined;
  let version = 0;
  try {
    const json: unknown = JSON.parse(new TextDecoder().decode(bytes));
    version = versioned.parse(json).version;
    if (version === format.version) return format.schema.parse(json);
  } catch {
    // Set aside below.
  }
  if (version > format.version)
    throw new Error(`${path} was written by a newer Cay. Update Cay, or move that file away.`);
  const aside = `${path}.damaged-${fileStamp()}`;
  await rename(path, aside);
  warn(`${path} was damaged, and has been set aside as ${aside}.`);
  return undefined;
}

export function writeStored<Value extends object>(
  path: string,
  { version }: Format<Value>,
  value: Value,
): Promise<void> {
  return writeWhole(path, `${JSON.stringify({ version, ...value }, null, 2)}\n`);
}
