/** Breaks text into lines that fit. The host draws them and cannot be asked for widths, so these are estimates. */
import { head, nameCharacter, revealCode, revealProse, tail } from '../../core/text.ts';

export interface Passage {
  readonly text: string;
  /** Every space, line break and hidden character counts. */
  readonly isCode?: boolean;
  /** When it does not fit, the start is left out instead of the end. */
  readonly keepsEnd?: boolean;
  /** It is only a part already. */
  readonly isCut?: boolean;
}

export interface Type {
  readonly size: number;
  readonly isBold?: boolean;
  readonly isMono?: boolean;
}

export interface Lines {
  readonly lines: readonly string[];
  readonly isCut: boolean;
  /** A word was too long for any line. */
  readonly splitsWord: boolean;
}

export const CUT_MARK = '…';
/** More than any key can show, which bounds the work. */
const MAX_READ = 200;
const NOT_IN_XML = /[\uFFFE\uFFFF]/g;
/** Qt may draw these as nothing, and no part of a command may go unseen. */
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Presentation}]/gu;
/** Where a word that is too long for a line is best broken. */
const JOINT = /[-/\\_.:,=]/;
/** A tower of accents would be drawn over the line above. */
const EXCESS_MARKS = /(\p{M}{3})\p{M}+/gu;

/** Upper bounds in ems for Arial, as [characters, regular, bold]. */
const WIDTHS: readonly (readonly [RegExp, number, number])[] = [
  [/^[ijl'|]$/, 0.26, 0.28],
  [/^[ .,/\\I]$/, 0.28, 0.28],
  [/^[ft:;!()[\]`-]$/, 0.34, 0.34],
  [/^[r{}*]$/, 0.39, 0.39],
  [/^[acekszvxyJ\d_$#–·]$/, 0.56, 0.56],
  [/^[mw%M]$/, 0.89, 0.89],
  [/^[W@…]$/, 1.02, 1.02],
  [/^[A-Z&]$/, 0.78, 0.78],
  [/^[ -~ß-åç-ÿ]$/, 0.59, 0.62],
  [/^[а-еи-лн-ухц-чъь-эяёά-ώ]$/, 0.66, 0.72],
  [/^[\u05D0-\u05EA\u0621-\u064A⟨⟩]$/, 0.72, 0.72],
  [/^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]$/u, 1.04, 1.04],
];
const UNKNOWN_WIDTH = 1.3;
const MONO_WIDTH = 0.602;

const graphemes = new Intl.Segmenter();
const charactersOf = (text: string): string[] => Array.from(graphemes.segment(text), ({ segment }) => segment);

function widthOfCharacter(character: string, { size, isBold, isMono }: Type): number {
  if (isMono && /^[ -~…]$/.test(character)) return size * MONO_WIDTH;
  const ems = WIDTHS.find(([pattern]) => pattern.test(character))?.[isBold ? 2 : 1] ?? UNKNOWN_WIDTH;
  return size * (isMono ? Math.max(ems, MONO_WIDTH) : ems);
}

export const widthOf = (text: string, type: Type): number =>
  charactersOf(text).reduce((sum, character) => sum + widthOfCharacter(character, type), 0);

function legible({ text, isCode, keepsEnd }: Passage): string {
  const read = keepsEnd ? tail(text, MAX_READ) : head(text, MAX_READ);
  const shown = isCode
    ? revealCode(read).replace(EMOJI, nameCharacter).replaceAll('\n', '↵').replaceAll('\t', '⇥')
    : revealProse(read.replace(/\s+/g, ' ').trim());
  return shown.replace(NOT_IN_XML, '\uFFFD').replace(EXCESS_MARKS, '$1\uFFFD');
}

/** How many of the characters fit in the width; at least one. */
function countFitting(characters: readonly string[], type: Type, width: number): number {
  let used = 0;
  const over = characters.findIndex((character) => (used += widthOfCharacter(character, type)) > width);
  return over < 0 ? characters.length : Math.max(1, over);
}

interface Filled extends Omit<Lines, 'lines'> {
  readonly lines: readonly string[][];
}

/** Breaks at spaces where it can. The last line is filled to its end, and marked if anything is left over. */
function fill(characters: string[], type: Type, width: number, maxLines: number, isPartial: boolean): Filled {
  const lines: string[][] = [];
  let [rest, splitsWord] = [characters, false];
  while (lines.length < maxLines - 1) {
    const fitting = countFitting(rest, type, width);
    if (fitting === rest.length) break;
    const space = rest.lastIndexOf(' ', fitting);
    splitsWord ||= space <= 0;
    const joint = rest.slice(0, fitting).findLastIndex((character) => JOINT.test(character)) + 1;
    const end = space > 0 ? space : joint > fitting / 2 ? joint : fitting;
    lines.push(rest.slice(0, end));
    rest = rest.slice(space > 0 ? end + 1 : end);
  }
  const isCut = isPartial || countFitting(rest, type, width) < rest.length;
  const room = width - widthOfCharacter(CUT_MARK, type);
  lines.push(isCut ? [...rest.slice(0, countFitting(rest, type, room)), CUT_MARK] : rest);
  return { lines, isCut, splitsWord };
}

export function wrap(passage: Passage, type: Type, width: number, maxLines: number): Lines {
  const characters = charactersOf(legible(passage));
  const isPartial = Boolean(passage.isCut) || passage.text.length > MAX_READ;
  const forwards = fill(characters, type, width, maxLines, isPartial);
  if (!forwards.isCut || !passage.keepsEnd) return { ...forwards, lines: forwards.lines.map((line) => line.join('')) };
  const backwards = fill(characters.reverse(), type, width, maxLines, isPartial);
  return { ...backwards, lines: backwards.lines.map((line) => [...line].reverse().join('')).reverse() };
}
