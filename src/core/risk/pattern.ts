import { type Call, isOption } from './call.ts';

/**
 * A pattern describes a call in words separated by spaces, such as `git push -f|--force !--dry-run`.
 * Within a word `|` separates alternatives and `*` is any text without spaces.
 *
 *   first word   the program
 *   push         the next operand; options before it, and what may be their values, are passed over
 *   -f --force   an option anywhere: `-f` is also found in `-uf`, and `-X=put` in `-X PUT` and `-XPUT`
 *   ?word        an argument anywhere
 *   !word        no such argument anywhere
 *
 * Only one-letter options are case-sensitive. Write all else in lower case.
 */
interface Pattern<Entry> {
  readonly entry: Entry;
  readonly operands: readonly RegExp[];
  readonly present: readonly RegExp[];
  readonly absent: readonly RegExp[];
}

/** Words are cut here, which bounds the backtracking of a pattern with several stars. */
const MAX_WORD = 120;

function compileWord(word: string): RegExp {
  return new RegExp(`^(?:${word.replace(/[.+?^$(){}[\]\\]/g, '\\$&').replaceAll('*', '\\S*')})$`);
}

const folded = (text: string): string => text.slice(0, MAX_WORD).toLowerCase();

/** Every spelling under which a pattern may ask for the call's arguments. */
function spellings({ args }: Call): string[] {
  const found = args.flatMap((arg, index) => {
    const word = folded(arg.text);
    if (!isOption(arg)) return [word];
    const next = folded(args[index + 1]?.text ?? '');
    const long = word.length > 2 ? [word, word.includes('=') ? word.replace(/=.*/s, '') : `${word}=${next}`] : [];
    const letters = /^-([a-z\d]{1,12})/i.exec(arg.text)?.[1] ?? '';
    const short = letters.split('').flatMap((letter, at) => [`-${letter}`, `-${letter}=${word.slice(at + 2) || next}`]);
    return [...long, ...short];
  });
  return [...new Set(found)];
}

function matchesOperands(wanted: readonly RegExp[], { args }: Call): boolean {
  let matched = 0;
  let mayBeValue = false;
  for (const arg of args) {
    const pattern = wanted[matched];
    if (!pattern) break;
    if (isOption(arg)) {
      mayBeValue = !arg.text.includes('=');
      continue;
    }
    if (pattern.test(folded(arg.text))) matched++;
    else if (!mayBeValue) return false;
    mayBeValue = false;
  }
  return matched === wanted.length;
}

/** Returns a function that finds the entries whose pattern fits a call. Patterns are compiled on its first use. */
export function matcher<Entry>(rows: readonly (readonly [Entry, readonly string[]])[]): (call: Call) => Entry[] {
  let index: Map<string, Pattern<Entry>[]> | undefined;
  return (call) => {
    index ??= indexByProgram(rows);
    const patterns = index.get(call.program)?.filter(({ operands }) => matchesOperands(operands, call));
    if (!patterns?.length) return [];
    const words = spellings(call);
    const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
    return patterns.filter(({ present, absent }) => present.every(has) && !absent.some(has)).map(({ entry }) => entry);
  };
}

function indexByProgram<Entry>(rows: readonly (readonly [Entry, readonly string[]])[]): Map<string, Pattern<Entry>[]> {
  const index = new Map<string, Pattern<Entry>[]>();
  for (const [entry, sources] of rows) {
    for (const source of sources) {
      const [programs = '', ...words] = source.split(' ');
      const marked = (mark: RegExp): RegExp[] =>
        words.filter((word) => mark.test(word)).map((word) => compileWord(word.replace(/^[?!]/, '')));
      const pattern = { entry, operands: marked(/^[^-?!]/), present: marked(/^[-?]/), absent: marked(/^!/) };
      for (const program of programs.split('|')) index.set(program, [...(index.get(program) ?? []), pattern]);
    }
  }
  return index;
}
