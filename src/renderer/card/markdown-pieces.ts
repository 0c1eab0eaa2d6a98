const PIECE = 3000;

/** Parsing more than this at once would freeze the island. */
export const isTooLongToParse = (piece: string): boolean => piece.length > 6 * PIECE;

/** Splits long Markdown between blocks, never inside a code fence, so that it can be parsed as it is scrolled to. */
export function markdownPieces(text: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let fence: string | undefined;
  let isAfterBlank = false;
  for (const line of text.split('\n')) {
    const startsBlock =
      (isAfterBlank && /^\S/.test(line)) || (piece.length > 2 * PIECE && /^([-*+]|\d+\.) /.test(line));
    if (!fence && startsBlock && piece.length > PIECE) {
      pieces.push(piece);
      piece = '';
    }
    const marker = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
    isAfterBlank = line.trim() === '';
    piece += `${line}\n`;
  }
  return [...pieces, piece];
}
