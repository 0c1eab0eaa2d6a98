import { constants, readFileSync, renameSync, rmSync } from 'node:fs';
import { access, mkdir, readFile, readlink, realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { errorMessage } from '../../core/text.ts';
import { ifMissing, withLock, writeWhole } from '../machine/files.ts';

const MAX_ATTEMPTS = 20;

/** Where a write lands: through symlinks, even one whose target is not there yet. */
export async function targetOf(path: string): Promise<string> {
  const real = await realpath(path).catch(ifMissing);
  if (real) return real;
  const folder = await targetOf(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  return link ? targetOf(resolve(folder, link)) : join(folder, basename(path));
}

function decode(bytes: Buffer | undefined): string | undefined {
  try {
    return bytes && new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text');
  }
}

export async function readSettingsText(path: string): Promise<string | undefined> {
  return decode(await readFile(path).catch(ifMissing));
}

/** Synchronous, so that the comparison and the swap are microseconds apart. */
function swapIfUnchanged(target: string, before: string | undefined, staged: string | undefined): boolean {
  let now: Buffer | undefined;
  try {
    now = readFileSync(target);
  } catch (error) {
    ifMissing(error);
  }
  if (decode(now) !== before) return false;
  if (staged) renameSync(staged, target);
  else rmSync(target);
  return true;
}

async function replace(target: string, before: string | undefined, after: string | undefined): Promise<boolean> {
  if (after === undefined) return swapIfUnchanged(target, before, undefined);
  const stats = await stat(target).catch(ifMissing);
  const staged = `${target}.cay-new`;
  try {
    await writeWhole(staged, after, stats && { mode: stats.mode & 0o7777, chown: { uid: stats.uid, gid: stats.gid } });
    return swapIfUnchanged(target, before, staged);
  } finally {
    await rm(staged, { force: true });
  }
}

/** A rename would replace a read-only file without complaint, and root may write anything, so ask first. */
async function assertWritable(target: string): Promise<void> {
  const stats = await stat(target).catch(ifMissing);
  const isRefused = stats && (!(stats.mode & 0o200) || (await access(target, constants.W_OK).catch(() => true)));
  if (isRefused) throw new Error('it is read-only');
}

export interface Revision {
  /** Undefined deletes the file. */
  readonly text: string | undefined;
  /** Runs once the file is known to be writable, before it is written. */
  readonly prepare?: () => Promise<void>;
}

/**
 * Replaces a settings file atomically, under the lock that Claude Code takes. An editor takes no lock, so when
 * the file changes meanwhile `revise` runs again on the new text. Resolves with whether anything was written.
 */
export async function reviseSettings(
  path: string,
  revise: (text: string | undefined) => Promise<Revision | undefined>,
): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    return await withLock(path, async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const target = await targetOf(path);
        const before = await readSettingsText(target);
        const revision = await revise(before);
        if (!revision || revision.text === before) return false;
        await assertWritable(target);
        await revision.prepare?.();
        if (await replace(target, before, revision.text)) return true;
      }
      throw new Error('another program keeps changing it');
    });
  } catch (error) {
    throw new Error(`${path} was not changed: ${errorMessage(error)}. Fix that, then try again.`, { cause: error });
  }
}
