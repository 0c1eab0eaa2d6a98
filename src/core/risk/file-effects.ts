import { baseName } from '../text.ts';
import {
  type Argument,
  byName,
  type Call,
  hasOption,
  joined,
  linesOf,
  operandsOf,
  optionValues,
  plain,
  type ShellScope,
  type Value,
} from './call.ts';
import { foundPaths } from './find.ts';
import type { Access } from './rule-table.ts';
import type { Scan } from './scan.ts';

type Effect = readonly [Access, readonly Value[]];

const RECURSIVE = /^(-[dfiIvP]*[rR][dfiIvPrR]*|--recursive|-[rR]ec\w*(:\$true)?|\/[sS])$/;
const IN_PLACE = /^(-[a-zA-Z\d]{0,5}i(\.\w*)?|--in-?place.*)$/;
const REMOTE = /^([\w.@\uFFFD-]{2,}|\uFFFD):/;
const POWERSHELL_VALUED = /^-(value|encoding|erroraction|ea|itemtype|type|filter|include|exclude|inputobject|name)$/i;

const all =
  (access: Access, valued?: RegExp) =>
  ({ args }: Call): Effect[] => [[access, operandsOf(args, valued)]];

const first =
  (access: Access) =>
  ({ args }: Call): Effect[] => [[access, operandsOf(args, POWERSHELL_VALUED).slice(0, 1)]];

function remove(call: Call): Effect[] {
  const paths = operandsOf(call.args, POWERSHELL_VALUED).filter(({ text }) => !/^\/[sqfa]$/i.test(text));
  const piped = call.program === 'remove-item' && call.input ? linesOf(call.input) : [];
  const filters = optionValues(call.args, /^-(include|filter)$/i);
  const targets = paths.map((path) => (filters[0] ? joined([path, filters[0]], '/') : path));
  return [[hasOption(call, RECURSIVE) ? 'delete-tree' : 'delete', paths.length > 0 ? targets : piped]];
}

/** A search or a filter: the first operand is its pattern, not a file. */
function search(call: Call): Effect[] {
  const operands = operandsOf(call.args, /^(-[ABCmgtTef]|--(glob|type|include|exclude|exclude-dir)|-[pP]attern)$/);
  const hasPatternOption = hasOption(call, /^(-[ef]|-[pP]attern)$/) && call.program !== 'jq';
  const named = call.args.filter(({ text }) => /^--arg(json)?$/.test(text)).length * 2;
  const files = operands.slice(hasPatternOption ? 0 : 1 + named);
  if (/^(g?sed|perl|yq)$/.test(call.program) && hasOption(call, IN_PLACE)) return [['write', files]];
  const printsNothing = call.program.endsWith('grep') && hasOption(call, /^-[a-zA-Z]*[qcL]/);
  return printsNothing ? [] : [['read', files]];
}

function copy(call: Call, scan: Scan): Effect[] {
  const { program, args, scope } = call;
  const sources = operandsOf(args, valuedFor(program));
  const target = optionValues(args, /^--target-directory$/)[0] ?? sources.pop();
  if (!target) return [];
  const mirrors = hasOption(call, /^--del(ete.*)?$/) && !hasOption(call, /^(-[a-z]*n[a-z]*|--dry-run)$/);
  if (REMOTE.test(target.text)) {
    return [
      ['send', sources],
      [mirrors ? 'delete-tree' : 'write', [plain(target.text.replace(REMOTE, '') || '~')]],
    ];
  }
  const moves = /^(mv|move|move-item|rename-item)$/.test(program) || hasOption(call, /^--remove-source-files$/);
  if (target.text === '/dev/null') return moves ? [['delete-tree', sources]] : [];
  if (sources[0]?.text === '/dev/null') return [['empty', [target]]];
  const content = sources[0] && scan.recall(sources[0].text, scope.cwd);
  if (content) scan.remember(target.text, scope.cwd, content);

  const isTemplate = sources.every(({ text }) => /\.(example|sample|template|dist)$/.test(text));
  const staysInProject = /^(project|root)$/.test(scan.places.locate(target.text, scope.cwd).zone);
  const leaving = sources.filter(
    ({ text }) => !staysInProject || scan.places.locate(text, scope.cwd).zone !== 'project',
  );
  const inFolder = sources.map(({ text }) => plain(`${target.text}/${baseName(text)}`));
  const isBackup = sources.some(({ text }) => target.text.startsWith(text));
  return [
    [moves ? 'move' : 'read', moves ? sources : leaving],
    [mirrors ? 'delete-tree' : 'copy-over', staysInProject && (isTemplate || isBackup) ? [] : [target]],
    ['write', isTemplate ? [] : inFolder.filter(() => !staysInProject || target.text.includes('/'))],
  ];
}

function valuedFor(program: string): RegExp | undefined {
  if (program === 'install') return /^-[mog]$/;
  return /^(scp|rsync)$/.test(program) ? /^(-[eioF]|--(exclude|include|filter))$/ : undefined;
}

export const extracts = ([mode]: readonly Argument[]): boolean =>
  /^(-?[a-zA-Z]{0,5}x[a-zA-Z]{0,5}|--extract)$/.test(mode?.text ?? '');

function archive({ args }: Call): Effect[] {
  if (extracts(args)) return [['write', optionValues(args, /^(-C|--directory)$/)]];
  return [['read', operandsOf(args, /^(-x|--exclude)$/)]];
}

function dataCopy({ args }: Call): Effect[] {
  const source = optionValues(args, /^if$/);
  const target = optionValues(args, /^of$/);
  return [
    ['read', source],
    ['overwrite', target],
  ];
}

/** What each program does to the files that it is given. */
const EFFECTS = byName<(call: Call, scan: Scan) => Effect[]>({
  'rm unlink remove-item': remove,
  rmdir: (call) => (hasOption(call, RECURSIVE) ? remove(call) : []),
  'rimraf del-cli': all('delete-tree'),
  'shred srm wipe': all('empty', /^-[ns]$/),
  truncate: all('empty', /^(-s|--size)$/),
  'clear-content': first('empty'),
  find: (call, scan) => (hasOption(call, /^-delete$/) ? [['delete', foundPaths(scan, call)]] : []),
  'cp mv ln install scp rsync copy move copy-item move-item rename-item xcopy ditto': copy,
  dd: dataCopy,
  'tee sponge': (call) => all(hasOption(call, /^(-a|--append)$/) ? 'write' : 'overwrite')(call),
  'set-content out-file': (call) => first(hasOption(call, /^-append$/i) ? 'write' : 'overwrite')(call),
  'add-content new-item set-itemproperty new-itemproperty remove-itemproperty': first('write'),
  'touch vi vim nvim nano emacs ed patch': all('write'),
  'chmod chown chgrp chflags setfacl': ({ args }) => [['permissions', operandsOf(args).slice(1)]],
  'grep egrep fgrep rg ag ack sed gsed awk gawk perl jq yq select-string sls findstr': search,
  [`cat type bat less more head tail tac nl strings xxd od hexdump base64 sort uniq cut paste diff sqlite3 plutil
    compress-archive`]: all('read'),
  'tar zip 7z': archive,
  openssl: ({ args }) =>
    /^(rsa|ec|pkey|pkcs12|enc|base64)$/.test(args[0]?.text ?? '') && !args.some(({ text }) => text === '-pubout')
      ? [['read', optionValues(args, /^-in$/)]]
      : [],
  'aws gsutil rclone gh': ({ args }) => {
    const verb = args.findIndex(({ text }) => /^(cp|sync|copy|rsync|gist|upload)$/.test(text));
    return verb < 0 ? [] : [['send', operandsOf(args.slice(verb + 1)).filter(({ text }) => !REMOTE.test(text))]];
  },
  unzip: ({ args }) => [['write', optionValues(args, /^-d$/)]],
  git: ({ args }) => {
    const [verb, ...paths] = operandsOf(args, /^-[Cc]$/);
    if (verb?.text === 'show') return [['read', paths.map(({ text }) => plain(text.replace(/^[^:]*:/, '')))]];
    return verb?.text === 'add' ? [['send', paths]] : [];
  },
});

export function checkFiles(scan: Scan, call: Call): void {
  const { program, input, scope } = call;
  for (const [access, paths] of EFFECTS.get(program)?.(call, scan) ?? []) {
    for (const { text } of paths) {
      scan.touch(access, text, scope.cwd, call);
      if (program === 'tee' && input) scan.remember(text, scope.cwd, input);
    }
  }
}

export function redirectOutput(
  scan: Scan,
  target: Argument,
  content: Value,
  appends: boolean,
  { cwd }: ShellScope,
): void {
  if (/^(\/dev\/(null|stdout|stderr|tty|fd\/\d+)|nul)$/i.test(target.text)) return;
  const replaces = content.text === '' ? 'empty' : 'overwrite';
  scan.touch(appends ? 'write' : replaces, target.text, cwd, target);
  const before = appends ? scan.recall(target.text, cwd) : undefined;
  scan.remember(target.text, cwd, before ? joined([before, content], '\n') : content);
}
