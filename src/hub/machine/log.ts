import { appendFile, rename, stat } from 'node:fs/promises';
import { oneLine, revealCode } from '../../core/text.ts';

export interface Log {
  /** Never give it a token or the content of a file. */
  write(text: string): void;
  flush(): Promise<void>;
}

const MAX_BYTES = 1_000_000;

/** Appends in the background and keeps one older file. A log that cannot be written is never a fault. */
export function openLog(path: string): Log {
  let unwritten = '';
  let writing = Promise.resolve();

  async function writeOut(): Promise<void> {
    const text = unwritten;
    unwritten = '';
    await appendFile(path, text, { mode: 0o600 });
    if ((await stat(path)).size > MAX_BYTES) await rename(path, `${path}.1`);
  }

  return {
    write(text) {
      if (!unwritten) writing = writing.then(writeOut).catch(() => {});
      unwritten += `${new Date().toISOString()} ${revealCode(oneLine(text, 400))}\n`;
    },
    flush: () => writing,
  };
}
