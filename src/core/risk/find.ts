import { type Argument, type Call, hasOption, isOption, operandsOf, optionValues, plain, type Value } from './call.ts';
import type { Scan } from './scan.ts';

/** Globs that stand for whatever `find`, `fd` or `Get-ChildItem` lists. */
export function foundPaths(scan: Scan, call: Call): Value[] {
  const [roots, filters] = call.program === 'find' ? findTerms(call.args) : listingTerms(call);
  // Nothing is lost with an empty file or folder, or with a broken link.
  if (hasOption(call, /^-(empty|xtype)$/)) return [plain('empty.tmp')];
  return (roots.length > 0 ? roots : ['.']).flatMap((root) =>
    (filters.length > 0 ? filters : ['*']).map((filter) => {
      scan.spend(root.length + filter.length);
      return plain(root.includes('*') ? root : `${root}/*/${filter}`.replace('/*/*', '/*'));
    }),
  );
}

const texts = (args: readonly Argument[]): string[] => args.map(({ text }) => text);

function findTerms(all: readonly Argument[]): [roots: string[], filters: string[]] {
  const args = all.filter(({ text }) => !/^-[HLPE]$/.test(text));
  const end = args.findIndex((arg) => isOption(arg) || /^[(!]$/.test(arg.text));
  const filters = args.filter((_, index) => {
    const word = (offset: number): string => args[index + offset]?.text ?? '';
    const isExcluded = /^(!|-not)$/.test(word(-2)) || (word(1) === '-prune' && word(2) === '-o');
    return /^-i?(name|path)$/.test(word(-1)) && !isExcluded;
  });
  return [texts(end < 0 ? args : args.slice(0, end)), texts(filters)];
}

function listingTerms({ program, args }: Call): [roots: string[], filters: string[]] {
  if (program === 'fd') {
    const extensions = texts(optionValues(args, /^(-e|--extension)$/)).map((extension) => `*.${extension}`);
    return [[], extensions.length > 0 ? extensions : texts(operandsOf(args, /^-[txX]$/).slice(0, 1))];
  }
  const filter = /^-(filter|include)$/i;
  return [texts(operandsOf(args, /^-(filter|include|exclude|depth|erroraction)$/i)), texts(optionValues(args, filter))];
}
