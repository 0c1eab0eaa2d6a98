import { randomBytes, timingSafeEqual } from 'node:crypto';
import { chmod } from 'node:fs/promises';
import { readIfThere, writeWhole } from '../machine/files.ts';

export const newToken = (): string => randomBytes(32).toString('hex');

export async function readToken(path: string): Promise<string | undefined> {
  return /^[0-9a-f]{64}$/.exec((await readIfThere(path))?.trim() ?? '')?.[0];
}

export async function ensureToken(path: string): Promise<string> {
  const stored = await readToken(path);
  if (stored) return chmod(path, 0o600).then(() => stored);
  const token = newToken();
  await writeWhole(path, `${token}\n`);
  return token;
}

/** In constant time. Every token has the same length, so a wrong length gives nothing away. */
export function isToken(given: unknown, expected: string | undefined): boolean {
  if (typeof given !== 'string' || expected === undefined) return false;
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
