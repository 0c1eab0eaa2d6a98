import { type ParsedScript, parse } from 'unbash';

/** Longer text is not parsed at all. */
export const MAX_CHECKED = 100_000;

/** The parser may read the rest of the text again for each expansion or heredoc that it opens. */
const MAX_REREAD = 2_000_000;
/** Brackets are the slowest thing for it to read again. */
const BRACKET_WEIGHT = 5;

export const UNPARSED = 'Cannot be parsed, so it was not fully checked';

/** Throws a RangeError for text that could stall the parser. */
export function parseBash(text: string): ParsedScript {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const openers = count(/[$<>]\(|\$\{(?!\w+\})|<</g);
  if (openers * (text.length + count(/\(/g) * BRACKET_WEIGHT) > MAX_REREAD) throw new RangeError('Too much to parse');
  return parse(text);
}
