import { diffArrays } from 'diff';
import type { Block, Diff, DiffLine, FileChange } from '../body.ts';
import { plural } from '../text.ts';

const CONTEXT_LINES = 3;
/** A longer run travels in bundles: an object for each of 100,000 lines would stall the hub and the page. */
const LONG_RUN = 10_000;
const LINES_A_BUNDLE = 50;
/** A diff that takes longer is shown as the old lines replaced by the new, which is as true and only less neat. */
const DIFF_TIME_LIMIT_MS = 40;
/** Replacing every match multiplies the input, so past this many characters the replacement is shown only once. */
const MAX_REPLACED = 4_000_000;

const withUnixNewlines = (text: string): string => text.replaceAll('\r\n', '\n');

/** Lines keep their newline, so that adding or removing the last one shows. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

type Run = readonly [kind: Exclude<DiffLine['kind'], 'gap'>, lines: readonly string[]];

function compare(before: string[], after: string[]): Run[] {
  const shortest = Math.min(before.length, after.length);
  let same = 0;
  while (same < shortest && before[same] === after[same]) same++;
  let sameAtEnd = 0;
  while (same + sameAtEnd < shortest && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd++;

  const removed = before.slice(same, before.length - sameAtEnd);
  const added = after.slice(same, after.length - sameAtEnd);
  const parts =
    removed.length && added.length ? diffArrays(removed, added, { timeout: DIFF_TIME_LIMIT_MS }) : undefined;
  const middle = parts?.map(
    (part): Run => [part.added ? 'added' : part.removed ? 'removed' : 'context', part.value],
  ) ?? [
    ['removed', removed],
    ['added', added],
  ];
  return [['context', before.slice(0, same)], ...middle, ['context', after.slice(after.length - sameAtEnd)]];
}

export function diffTexts(before: string, after: string, isNumbered = true): Diff {
  const runs = compare(linesOf(withUnixNewlines(before)), linesOf(withUnixNewlines(after)));
  const lines: DiffLine[] = [];
  const seen = { added: 0, removed: 0, context: 0 };
  runs.forEach(([kind, texts], run) => {
    if (kind !== 'context' && texts.length > LONG_RUN) {
      for (let start = 0; start < texts.length; start += LINES_A_BUNDLE) {
        const number = isNumbered ? seen.context + seen[kind] + start + 1 : undefined;
        lines.push({
          kind,
          number,
          text: texts
            .slice(start, start + LINES_A_BUNDLE)
            .join('')
            .replace(/\n$/, ''),
        });
      }
      seen[kind] += texts.length;
      return;
    }
    const shownAtStart = kind !== 'context' ? texts.length : run > 0 ? CONTEXT_LINES : 0;
    const shownAtEnd = run < runs.length - 1 ? CONTEXT_LINES : 0;
    texts.forEach((text, index) => {
      seen[kind]++;
      if (index < shownAtStart || index >= texts.length - shownAtEnd) {
        const number = seen.context + (kind === 'removed' ? seen.removed : seen.added);
        lines.push({ kind, number: isNumbered ? number : undefined, text: text.replace(/\n$/, '') });
      } else if (index === shownAtStart && shownAtStart > 0 && shownAtEnd > 0) {
        lines.push({ kind: 'gap', text: '' });
      }
    });
  });
  return { type: 'diff', lines, added: seen.added, removed: seen.removed };
}

/** `file` is the text on disk: empty for a new file, undefined when it could not be read. */
export function showChange(change: FileChange, file: string | undefined): Block[] {
  const warning = (text: string): Block => ({ type: 'warning', text });
  if (change.type === 'write') {
    if (file === undefined) {
      return [warning('This replaces a file that Cay could not read to compare.'), diffTexts('', change.content)];
    }
    const diff = diffTexts(file, change.content);
    if (diff.added + diff.removed > 0) return [diff];
    return [warning(file === '' ? 'The file will be empty.' : 'No line changes, though line endings may.')];
  }

  const before = withUnixNewlines(file ?? '');
  const find = withUnixNewlines(change.find);
  const isFound = file !== undefined && (find === '' ? before === '' : before.includes(find));
  if (!isFound) {
    const reach = change.everywhere ? 'every match of this text' : 'this text';
    return [
      warning(`Replaces ${reach}. Cay could not find it in the file, so there are no line numbers.`),
      diffTexts(change.find, change.replacement, false),
    ];
  }
  const matches = change.everywhere && find ? before.split(find).length - 1 : 1;
  if (matches > 1 && matches * change.replacement.length > MAX_REPLACED) {
    return [
      warning(`Makes this change ${plural(matches, 'time')}, which is too much to show in place.`),
      diffTexts(change.find, change.replacement, false),
    ];
  }
  const replacement = (): string => change.replacement; // a function, so that "$&" stays text
  return [
    diffTexts(before, change.everywhere ? before.replaceAll(find, replacement) : before.replace(find, replacement)),
  ];
}
