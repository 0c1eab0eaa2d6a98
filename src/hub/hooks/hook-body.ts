import type { IncomingMessage } from 'node:http';
import { errorMessage } from '../../core/text.ts';

/** A one-word edit posts the whole file. */
export const MAX_BODY_BYTES = 64 * 1024 * 1024;

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

export interface BodyHandlers {
  whole(text: string): void;
  /** `start` is the first bytes that came, which may still name the session. */
  unreadable(reason: string, start: string): void;
}

/** `unreadable` is also called when `whole` throws. A body past the limit is refused at its first bytes and never buffered. */
export function readHookBody(request: IncomingMessage, handlers: BodyHandlers): void {
  const isDeclaredTooLarge = Number(request.headers['content-length']) > MAX_BODY_BYTES;
  const chunks: Buffer[] = [];
  let size = 0;

  const stop = (): void => void request.off('data', onData).off('end', onEnd).off('close', onClose);
  const fail = (reason: string): void => {
    stop();
    handlers.unreadable(reason, chunks[0]?.toString('latin1', 0, 4096) ?? '');
  };
  function onData(chunk: Buffer): void {
    chunks.push(chunk);
    size += chunk.length;
    if (isDeclaredTooLarge || size > MAX_BODY_BYTES) fail('the body is larger than 64 MB');
  }
  function onEnd(): void {
    stop();
    try {
      handlers.whole(UTF_8.decode(Buffer.concat(chunks, size)));
    } catch (error) {
      fail(errorMessage(error));
    }
  }
  function onClose(): void {
    fail('the sender left before the body was whole');
  }
  request.on('data', onData).on('end', onEnd).on('close', onClose);
}
