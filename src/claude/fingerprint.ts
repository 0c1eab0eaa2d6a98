import { head } from '../core/text.ts';
import type { ToolUse } from './tools.ts';

const KEPT = 500;

const abridge = (text: string, kept: number): string =>
  text.length <= 2 * kept ? text : [text.length, head(text, kept), text.slice(-kept)].join();

/**
 * Equal for equal calls. A long value counts by its length and its two ends, since hashing a whole file would be most
 * of a hook's cost. It only pairs a request with its call, so the worst that a false match can do is clear a card early.
 */
export function fingerprint({ tool, input }: ToolUse): string {
  const json = JSON.stringify(input, (_, value: unknown) => (typeof value === 'string' ? abridge(value, KEPT) : value));
  return tool + abridge(json, 4 * KEPT);
}
