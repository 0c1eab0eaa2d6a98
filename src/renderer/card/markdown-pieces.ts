const PIECE = 2000;
/** A code fence; a blank line before a block; or the line break before an item of a list. */
const BOUNDARIES = /(?:^|\n)[ \t]*(`{3,}|~{3,})|\n(?=(\r?\n)\S)|\n(?=(?:[-*+]|\d{1,9}\.) )/g;

/** Parsing more than this at once would freeze the island. */
export const isTooLongToParse = (piece: string): boolean => piece.length > 9 * PIECE;

/** Splits long Markdown between blocks, never inside a code fence, so that it can be parsed as it is scrolled to. */
export function markdownPieces(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let fence: string | undefined;
  for (const { 1: marker, 2: blankLine, index } of text.matchAll(BOUNDARIES)) {
    const isFull = index - start > (blankLine ? PIECE : 2 * PIECE);
    if (!fence && !marker && isFull) {
      pieces.push(text.slice(start, index + 1));
      start = index + 1;
    }
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
  }
  return [...pieces, text.slice(start)];
}
