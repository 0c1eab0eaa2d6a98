/** Claude Code's prompt box: reading it from a terminal's screen, and making text safe to paste into it. */

/** A dialog's pointer is the same arrow with an ordinary space. */
const PROMPT = '❯\u00A0';
const DIALOG_POINTER = /^\s*❯ \d+\./;
/** While the box holds text, a dialog waits above it and ends in this hint. */
const DIALOG_HINT = /clear\s+your\s+message\s+to\s+answer/;
const HINT_ROWS = 5;
/** The upper rule may carry the session's name. */
const RULE = /^─.*─$/;
const INDENTED = /^(?: {2}| ?$)/;
const SCROLLED = /↑ \d+ more/;
const ESCAPE_OR_CHARACTER =
  // oxlint-disable-next-line no-control-regex -- it matches a terminal's escape sequences
  /\x1B\[([\d;:]*)m|\x1B\[[0-?]*[ -/]*[@-~]|\x1B\][^\x07\x1B]*(?:\x07|\x1B\\)|\x1B\(.|([^\r])/gu;

/** These would run a shell command, a slash command or a shortcut, or end the session. */
const COMMAND = /^[\s\p{Cf}]*(?:[!/#&]|(?:exit|quit|:w?q!?)[\s\p{Cf}]*$)/iu;
/** One paste of 4 lines or 801 characters reaches the model as an attachment, so a reply goes in small pieces. */
const PIECE = /[^\n]{1,300}|\n[^\n]{0,300}/gu;
const MAX_LENGTH = 8000;
const MAX_PIECES = 200;
/** In a lower pane, Claude Code folds even a small paste into an attachment. */
const MIN_ROWS = 12;

interface Cell {
  readonly character: string;
  readonly isDim: boolean;
}

interface Box {
  /** Without the arrow. */
  readonly rows: readonly Cell[][];
  /** The text is taller than the box, and its start is out of sight along with the arrow. */
  readonly isScrolled: boolean;
}

function dimAfter(parameters: string, wasDim: boolean): boolean {
  // The 2 in a colour such as 38;2;r;g;b does not mean dim.
  const codes = parameters.replace(/(?<=^|;)[345]8;(?:5;\d+|2;\d+;\d+;\d+)/g, 'colour').split(';');
  const last = codes.findLast((code) => ['', '0', '2', '22'].includes(code));
  return last === undefined ? wasDim : last === '2';
}

function rowsOf(screen: string): Cell[][] {
  const rows: Cell[][] = [[]];
  let isDim = false;
  for (const [, style, character] of screen.matchAll(ESCAPE_OR_CHARACTER)) {
    if (style !== undefined) isDim = dimAfter(style, isDim);
    else if (character === '\n') rows.push([]);
    else if (character) rows.at(-1)?.push({ character, isDim });
  }
  return rows;
}

const textOf = (cells: readonly Cell[]): string => cells.map(({ character }) => character).join('');

/** Undefined when a dialog is open, or something else has taken the box's place. */
function readBox(rows: readonly Cell[][]): Box | undefined {
  const lines = rows.map(textOf);
  const [bottom, top = -1] = lines.flatMap((line, index) => (RULE.test(line.trimEnd()) ? [index] : [])).reverse();
  if (bottom === undefined) return undefined;
  // Outside full-screen mode the box just grows, until its upper rule leaves the screen.
  const isScrolled = top === -1 || SCROLLED.test(lines[top] ?? '');
  if (!isScrolled && !lines[top + 1]?.startsWith(PROMPT)) return undefined;
  if (!lines.slice(top + 1, bottom).every((line) => line.startsWith(PROMPT) || INDENTED.test(line))) return undefined;
  if (lines.slice(bottom).some((line) => DIALOG_POINTER.test(line))) return undefined;
  if (
    DIALOG_HINT.test(
      lines
        .slice(0, top + 1)
        .slice(-HINT_ROWS)
        .join(' '),
    )
  )
    return undefined;
  return { rows: rows.slice(top + 1, bottom).map((row) => row.slice(PROMPT.length)), isScrolled };
}

/** A placeholder is dim, but for the cursor on its first letter. On a screen without styles it counts as a draft. */
export function showsEmptyPrompt(screen: string): boolean {
  const rows = rowsOf(screen);
  const box = readBox(rows);
  if (rows.length < MIN_ROWS || box?.rows.length !== 1 || box.isScrolled) return false;
  const cells = box.rows.flat().filter(({ character }) => character.trim());
  return cells.length === 0 || (cells.length > 1 && cells.slice(1).every(({ isDim }) => isDim));
}

/** Without what wrapping changes, and the accents and skin tones that a terminal may drop. */
const essenceOf = (text: string): string => text.normalize('NFD').replace(/[\s\p{M}\p{Cf}\p{Emoji_Modifier}]/gu, '');

export function promptHolds(screen: string, text: string): boolean {
  const box = readBox(rowsOf(screen));
  if (!box) return false;
  const shown = essenceOf(textOf(box.rows.flat()));
  // Claude Code 2.1.281 scrolls a tall box without any sign of it.
  const mayHideStart = box.isScrolled || box.rows.length >= 3;
  return shown !== '' && (mayHideStart ? essenceOf(text).endsWith(shown) : essenceOf(text) === shown);
}

/** The pastes that put a reply in the box as a plain message. Undefined when it is blank or too long to type. */
export function pastesOf(reply: string): string[] | undefined {
  const text = reply
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll('\t', '    ')
    .replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, '')
    .trim();
  if (text.length > MAX_LENGTH || !essenceOf(text)) return undefined;
  // Without the last space, Enter would pick from a list of completions, or start a new line after a backslash.
  const pieces = `${COMMAND.test(text) ? 'Reply: ' : ''}${text} `.match(PIECE) ?? [];
  return pieces.length > MAX_PIECES ? undefined : pieces;
}
