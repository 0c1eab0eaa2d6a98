import { chmod, mkdir, readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { lock } from 'proper-lockfile';

export const errorCode = (error: unknown): unknown =>
  error instanceof Error && 'code' in error ? error.code : undefined;

/** For `.catch`: a missing file is an ordinary answer, and anything else is still an error. */
export function ifMissing(error: unknown): undefined {
  if (errorCode(error) === 'ENOENT') return undefined;
  throw error;
}

export const readIfThere = (path: string): Promise<string | undefined> => readFile(path, 'utf8').catch(ifMissing);

export async function makePrivateFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  await chmod(path, 0o700);
}

export function writeWhole(
  path: string,
  text: string,
  options: { mode: number; chown?: { uid: number; gid: number } } = { mode: 0o600 },
): Promise<void> {
  // As a stream: given a string, the library takes a short write on a full disk for a whole one.
  return writeFile(path, Readable.from([Buffer.from(text)]), { ...options, timeout: 500 });
}

/** Holds `<path>.lock`, which is also the lock that Claude Code takes to write its settings. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const retries = { retries: 240, minTimeout: 10, maxTimeout: 50 }; // outlasts a lock left by a killed process
  const unlock = await lock(path, { realpath: false, retries, onCompromised: () => {} });
  try {
    return await work();
  } finally {
    await unlock().catch(() => {});
  }
}
