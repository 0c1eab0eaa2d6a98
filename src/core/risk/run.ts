import { baseName } from '../text.ts';
import {
  type Argument,
  byName,
  type Call,
  childScope,
  hasOption,
  isOption,
  joinedArguments,
  linesOf,
  operandsOf,
  optionValues,
  plain,
  type ShellScope,
  UNKNOWN,
  type Value,
} from './call.ts';
import { checkStatements } from './database-clients.ts';
import { checkFiles } from './file-effects.ts';
import { foundPaths } from './find.ts';
import { scriptsOfGit } from './git-scripts.ts';
import { interpret } from './interpreters.ts';
import { checkNetwork } from './network.ts';
import { outputOf } from './output.ts';
import type { Scan } from './scan.ts';
import { unwrap } from './wrappers.ts';

/** Other names for a program that the rules know. */
const ALIASES = byName({
  'podman nerdctl finch': 'docker',
  'podman-compose': 'docker-compose',
  'oc k': 'kubectl',
  'tofu terragrunt': 'terraform',
  flyctl: 'fly',
  'py pypy': 'python',
  'nodejs tsx ts-node': 'node',
  'cay.cjs cay-island': 'cay',
  'claude-code': 'claude',
  mvnw: 'mvn',
  gradlew: 'gradle',
  'invoke-expression': 'iex',
  'invoke-webrequest invoke-restmethod irm': 'iwr',
  'remove-item ri del erase rd': 'remove-item',
  'get-content gc': 'cat',
  'get-childitem gci dir': 'get-childitem',
  'set-location sl chdir pushd push-location': 'cd',
  'write-output write-host': 'echo',
  'start-process saps': 'start-process',
  pwsh: 'powershell',
});

const REHEARSAL = /^(--help|--dry-?run(=(true|client|server))?|-whatif)$/i;

function programName(text: string): string {
  const name = baseName(text.slice(-200))
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$|(?<=.)@.*|(?<=^(python|pip|php|perl|ruby))[\d.]+$|(?<=^(mkfs|newfs))[._].*/, '');
  return ALIASES.get(name) ?? name;
}

/** Checks one call and every call that it starts, and returns what it prints. */
export function run(scan: Scan, words: readonly Argument[], input: Value | undefined, scope: ShellScope): Value {
  const [name, ...rest] = words;
  if (!name) return plain('');
  const program = programName(name.text);
  const args = program === 'cargo' && rest[0]?.text.startsWith('+') ? rest.slice(1) : rest; // a toolchain
  for (const { text } of words) scan.spend(text.length + scope.cwd.length);
  scan.spend(input?.text.length ?? 0);
  const call = { program, args, input, scope, start: name.start, end: (args.at(-1) ?? name).end };

  scan.flow(name, 'code', call);
  const written = /[\\/.]/.test(name.text) ? scan.recall(name.text, scope.cwd) : undefined;
  if (written) scan.flow(written, 'code', call);
  if (written && /^#!.*sh\b/.test(written.text)) scan.script('bash', { ...name, ...written }, childScope(scope));

  // In `sudo x --help` the option is not sudo's, so sudo still runs.
  const wrapped = unwrap(call);
  const own = args.slice(0, args.length - (wrapped?.words.length ?? 0));
  if (!own.some(({ text }) => REHEARSAL.test(text))) scan.command(call);
  if (!hasOption(call, /^-whatif$/i)) checkFiles(scan, call);
  checkNetwork(scan, call);
  checkStatements(scan, call);
  for (const script of scriptsOfGit(call)) scan.script('bash', script, childScope(scope));
  changeScope(scan, call);

  const start = (inner: readonly Argument[], innerScope = scope): Value =>
    scan.deeper(() => run(scan, inner, input, innerScope));
  if (wrapped?.isScript) {
    const code = wrapped.words.length > 0 ? joinedArguments(wrapped.words) : input && { ...name, ...input };
    return code ? scan.script('bash', code, wrapped.scope) : plain(UNKNOWN);
  }
  if (wrapped?.words.length) return start(wrapped.words, wrapped.scope);
  for (const inner of perItemCalls(scan, call)) scan.deeper(() => run(scan, inner, undefined, scope));
  return interpret(scan, call, start) ?? outputOf(scan, call);
}

function changeScope(scan: Scan, { program, args, scope, input }: Call): void {
  if (program === 'cd') {
    const target = operandsOf(args).at(-1)?.text ?? '~';
    scope.cwd = target === '-' ? scan.places.project : scan.places.resolve(target, scope.cwd);
    scan.spend(scope.cwd.length);
  } else if (program === 'popd' || program === 'pop-location') scope.cwd = scan.places.project;
  else if (program === 'read') {
    const lines = input ? itemsOf(input) : [plain(UNKNOWN)];
    for (const { text } of operandsOf(args)) scope.variables.set(text, lines);
  }
}

/** A list of unknown length is treated as a glob. */
const itemsOf = (input: Value): Value[] =>
  linesOf(input).map((line) => (line.text === UNKNOWN ? { ...line, text: `./*${UNKNOWN}` } : line));

const XARGS_VALUED = /^(-[aIdEjJLnPs]|--(max-args|max-procs|delimiter|arg-file|jobs))$/;

/** The calls that `xargs` and `find -exec` make, with the items filled in. */
function perItemCalls(scan: Scan, call: Call): Argument[][] {
  const { program, args, input } = call;
  const fill = (template: readonly Argument[], mark: string, items: readonly Value[]): Argument[] =>
    template.flatMap((word) => {
      const pieces = word.text.split(mark);
      if (pieces.length === 1) return [word];
      return items.map(({ text, taints }) => {
        scan.spend(word.text.length + pieces.length * text.length);
        return { ...word, text: pieces.join(text), taints };
      });
    });

  if (program === 'xargs' || program === 'parallel') {
    const first = operandsOf(args, XARGS_VALUED)[0];
    if (!first) return [];
    const template = args.slice(args.indexOf(first));
    const options = args.slice(0, args.indexOf(first));
    const items = itemsOf(input ?? plain(UNKNOWN));
    const mark = optionValues(options, /^-[IJ]$/)[0]?.text || '{}';
    if (template.some(({ text }) => text.includes(mark))) return [fill(template, mark, items)];
    return [[...template, ...items.map((item) => ({ ...item, start: call.start, end: call.end }))]];
  }
  if (program !== 'find' && program !== 'fd') return [];
  const templates: Argument[][] = [];
  let open: Argument[] | undefined;
  for (const arg of args) {
    if (open && /^[;+]$/.test(arg.text)) open = undefined;
    else if (open) open.push(arg);
    else if (isOption(arg) && /^(-(exec|ok)(dir)?|-[xX]|--exec(-batch)?)$/.test(arg.text)) templates.push((open = []));
  }
  const items = templates.length > 0 ? foundPaths(scan, call) : [];
  const implied = program === 'fd' ? [{ ...plain('{}'), start: call.start, end: call.end }] : [];
  return templates.map((template) => fill([...template, ...implied], '{}', items));
}
