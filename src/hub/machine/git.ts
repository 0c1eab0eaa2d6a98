import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Place } from '../../core/store/labels.ts';
import { oneLine } from '../../core/text.ts';

/** Reads git's own files: a process for every event would cost more than the rest of the hub. */
async function readSmall(path: string): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() && stats.size < 4096 ? (await readFile(path, 'utf8').catch(() => '')).trim() : undefined;
}

export async function findRepository(folder: string): Promise<string | undefined> {
  if (!isAbsolute(folder)) return undefined;
  if (await stat(join(folder, '.git')).catch(() => false)) return folder;
  return dirname(folder) === folder ? undefined : findRepository(dirname(folder));
}

export async function placeOfRepository(root: string): Promise<Place> {
  // In a worktree or a submodule, .git is a file that points to the real folder.
  const pointer = (await readSmall(join(root, '.git')))?.replace(/^gitdir: /, '');
  const gitFolder = resolve(root, pointer ?? '.git');
  const [head, common] = await Promise.all([
    readSmall(join(gitFolder, 'HEAD')),
    readSmall(join(gitFolder, 'commondir')),
  ]);

  const name = head?.startsWith('ref: ') ? head.replace(/^ref: (refs\/heads\/)?/, '') : head?.slice(0, 7);
  // A repository that keeps its refs in a reftable has this placeholder for a HEAD.
  const branch = name && name !== '.invalid' ? oneLine(name, 200) : undefined;
  if (common === undefined) return { project: basename(root), root, branch };

  const shared = resolve(gitFolder, common);
  const main = basename(shared).startsWith('.') ? dirname(shared) : shared;
  return { project: basename(main, '.git'), root: main, branch, worktree: basename(root) };
}
