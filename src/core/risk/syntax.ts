import { type ParsedScript, parse } from 'unbash';

/** Longer text is not parsed at all. */
export const MAX_CHECKED = 100_000;

/** The parser's time grows with the square of the number of open substitutions and heredocs. */
const MAX_OPENERS = 1000;

export const UNPARSED = 'Cannot be parsed, so it was not fully checked';

/** Throws a RangeError for text that could stall the parser. */
export function parseBash(text: string): ParsedScript {
  if ((text.match(/[$<>]\(|<</g)?.length ?? 0) > MAX_OPENERS) throw new RangeError('Too much to parse');
  return parse(text);
}
