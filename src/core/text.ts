/** Text from an agent is untrusted. These functions keep it short and make its hidden characters visible. */

// Joiners and variation selectors are left alone only inside an emoji.
const INSIDE_EMOJI = String.raw`(?<=\p{Emoji})\uFE0F(?<![0-9#*]\uFE0F)|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})`;
const INVISIBLE = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
const hiddenExcept = (harmless: string): RegExp => new RegExp(`(?![${harmless}]|${INSIDE_EMOJI})${INVISIBLE}`, 'gu');

export const HIDDEN_IN_CODE = hiddenExcept(String.raw` \n\t`);
// Many scripts need joiners, direction marks and other spaces to be read at all.
const HIDDEN_IN_PROSE = hiddenExcept(String.raw`\n\t\p{Zs}\u200C-\u200F\uFE0F`);

export function nameCharacter(character: string): string {
  return `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`;
}

/** Most text is, and the patterns above take milliseconds to compile. */
export const isPlain = (text: string): boolean => !/[^ -~\n\t]/.test(text);

export const revealCode = (text: string): string =>
  isPlain(text) ? text : text.replace(HIDDEN_IN_CODE, nameCharacter);

export const revealProse = (text: string): string => text.replace(HIDDEN_IN_PROSE, nameCharacter);

/** The first `limit` code units or one fewer, so that no surrogate pair is split. */
export function head(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const splitsPair = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  // A plain slice would keep the whole of a large string alive; this makes a copy.
  return ` ${text.slice(0, splitsPair ? limit - 1 : limit)}`.slice(1);
}

export function tail(text: string, limit: number): string {
  return text.length <= limit ? text : `…${text.slice(-limit).replace(/^\p{Cs}/u, '')}`;
}

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${head(text, limit - 1)}…`;
}

export function oneLine(text: string, limit: number): string {
  return clip(clip(text.trim(), limit * 4).replace(/[ \t\r\n]+/g, ' '), limit);
}

export function plural(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The last part of a POSIX or Windows path. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A short duration, such as "12 s", "4 min" or "2 h". */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

/** Enough of an id for a person to tell it from the others. */
export const shortId = (id: string): string => id.slice(0, 8);
