import { readFileSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Block, BlockSource } from '../../core/body.ts';
import { errorCode } from '../machine/files.ts';

/** Making such a diff and sending it each take a while, so hooks are let in between. */
const LARGE_DIFF = 5000;
const MAX_COMPARED_BYTES = 16 * 1024 * 1024;

/** Empty for a new file. Undefined for one that cannot be compared: unreadable, huge, binary, or a pipe that would block. */
async function readToCompare(path: string): Promise<string | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > MAX_COMPARED_BYTES) return undefined;
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? '' : undefined;
  }
}

async function toBlocks(source: BlockSource): Promise<Block[]> {
  switch (source.type) {
    case 'shell': {
      const { highlightShell } = await import('../../core/display/highlight.ts');
      return [{ type: 'code', text: source.text, spans: highlightShell(source.text) }];
    }
    case 'write':
    case 'replace': {
      const { showChange } = await import('../../core/display/diff.ts');
      const blocks = showChange(source, await readToCompare(source.path));
      if (blocks.some((block) => block.type === 'diff' && block.added > LARGE_DIFF)) await sleep(1);
      return blocks;
    }
    default:
      return [source];
  }
}

/** False for a file that Cay cannot read, as in a container. Synchronous, so that an answer and this look are one step. */
export function hasChanged({ path, text }: { readonly path: string; readonly text: string }): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && (stats.size > MAX_COMPARED_BYTES || readFileSync(path, 'utf8').trim() !== text.trim());
  } catch {
    return false;
  }
}

/** Does the work when a surface first asks, and once. */
export function lazyBody(sources: readonly BlockSource[]): () => Promise<Block[]> {
  let body: Promise<Block[]> | undefined;
  return () => (body ??= Promise.all(sources.map(toBlocks)).then((blocks) => blocks.flat()));
}
