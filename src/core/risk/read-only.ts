import { type Command, forEachChild, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { byName, names } from './call.ts';
import { parseBash } from './syntax.ts';

/** A longer command counts as one that may change something. */
const MAX_LENGTH = 4000;

/** No argument makes these change anything. */
const ALWAYS = names(
  `ls cat head tail wc pwd echo true false cd which whoami id uname basename dirname realpath readlink stat du df grep
   egrep fgrep cut tr nl tac rev paste comm cmp diff column seq sleep jq ps uptime nproc od hexdump strings md5sum
   sha1sum sha256sum shasum`,
);

type Check = (args: readonly string[]) => boolean;

const without =
  (pattern: RegExp): Check =>
  (args) =>
    !args.some((arg) => pattern.test(arg));

const only =
  (pattern: RegExp): Check =>
  (args) =>
    args.every((arg) => pattern.test(arg));

const subcommands =
  (table: ReadonlyMap<string, Check>): Check =>
  ([name = '', ...rest]) =>
    table.get(name)?.(rest) ?? false;

// Git and GNU tools accept any unambiguous start of a long option, so these patterns name only the start.
const git = subcommands(
  byName<Check>({
    'status log diff show blame shortlog describe rev-parse rev-list ls-files ls-tree merge-base show-ref grep':
      without(/^(--(ou|op|ext-)|-[a-zA-Z]*O)/),
    branch: only(/^(-[arv]+|--(all|list|remotes|show-current|merged|no-merged))$/),
    tag: only(/^(-l|--list)$/),
    remote: only(/^-v$/),
    'stash worktree': (args) => args.join(' ') === 'list',
  }),
);

/** These only read unless an argument says otherwise, so every argument has to be known. */
const DEPENDS = byName<Check>({
  git: (args) => git(args[0] === '--no-pager' ? args.slice(1) : args),
  find: without(/^-(delete|exec|ok|fprint|fls)/),
  rg: without(/^--(pre|hostname-bin)/),
  sort: without(/^(-[a-zA-Z]*o|--(o|co))/),
  tree: without(/^-[a-zA-Z]*[oR]/),
  file: without(/^(-[a-zA-Z]*C|--co)/),
  uniq: only(/^-[cdiu]+$/),
  date: only(/^(\+.*|-u)$/),
  sed: ([flag, script = '', ...files]) => flag === '-n' && /^\d+(,(\d+|\$))?p$/.test(script) && without(/^-/)(files),
  'node npm python python3 go cargo rustc': (args) => args.join(' ') === '--version',
});

const isFixed = (part: WordPart): boolean =>
  part.type === 'Literal' ||
  part.type === 'SingleQuoted' ||
  (part.type === 'DoubleQuoted' && part.parts.every(isFixed));

const isKnown = ({ parts = [] }: Word): boolean => parts.every(isFixed);

function onlyReads({ name, args }: Command): boolean {
  if (!name || !isKnown(name)) return false;
  if (ALWAYS.has(name.value)) return true;
  const words = args.filter((arg) => arg.type === 'Word').filter(isKnown);
  return words.length === args.length && (DEPENDS.get(name.value)?.(words.map(({ value }) => value)) ?? false);
}

/** Assignments, arithmetic, loops and functions are missing on purpose: each can change what a later name means. */
const PASSIVE = names(
  `Statement AndOr Pipeline CompoundList Subshell BraceGroup Redirected Word Literal Glob SingleQuoted DoubleQuoted
   AnsiCQuoted SimpleExpansion BraceExpansion CommandExpansion FileDescriptor HereString HereDoc HereDocDelimiter
   HereDocBody`,
);

function isPassive(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Script':
      return !node.errors?.length;
    case 'Command':
      return onlyReads(node);
    case 'ParameterExpansion':
      return !node.operation && !node.index && !node.prefix;
    case 'Redirect': {
      if (!node.target || !isKnown(node.target)) return false;
      const path = node.target.value;
      if (node.operator === '<') return !/^\/dev\/(tcp|udp)\//.test(path);
      return path === '/dev/null' || (node.operator === '>&' && /^[12]$/.test(path));
    }
    default:
      return PASSIVE.has(node.type);
  }
}

/** True only for a bash command that surely changes nothing. It may still read a secret. */
export function isReadOnlyCommand(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const check = (node: SyntaxNode): boolean => {
    let passes = isPassive(node);
    if (passes) forEachChild(node, (child) => void (passes &&= check(child)));
    return passes;
  };
  try {
    return check(parseBash(text));
  } catch {
    return false; // too deeply nested
  }
}
