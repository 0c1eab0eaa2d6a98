import { type Argument, type Call, childScope, plain, UNKNOWN } from './call.ts';
import { checkStatementsIn } from './database-clients.ts';
import type { Access } from './rule-table.ts';
import type { Scan } from './scan.ts';

// Each kind of string may also end at the end of the text, so that an open one is not searched twice.
const STRING =
  /"""([^]*?)(?:"""|$)|'''([^]*?)(?:'''|$)|"((?:\\[^]|[^"\\\n])*)"?|'((?:\\[^]|[^'\\\n])*)'?|`((?:\\[^]|[^`\\])*)`?/g;
const HOME_CALL = /\b(homedir\(\)|Path\.home\(\)|Dir\.home|env\.HOME)/;

/** Calls whose first argument is a path. */
const FILE_CALLS: readonly (readonly [Access, RegExp])[] = [
  ['delete-tree', /\b(rmtree|rm_rf|rm_r|remove_tree|rmSync|rmdirSync|removeSync|fs\.rm|promises\.rm)\b/g],
  ['delete', /\b(os\.remove|unlink|unlinkSync|File\.delete)\b/g],
  ['write', /\b((write|append)File(Sync)?|File\.write|file_put_contents|open(?=\([^\n;]{0,80}?, ?(mode=)?§w))\b/g],
  ['read', /\b(open|readFile(Sync)?|File\.read|file_get_contents|Path)\b/g],
];

const QUERY_CALL = /\.(execute|executescript|query|raw|\$executeRaw\w{0,6})\(?(text\()?f?§\d+§/g;

const SHELL_CALL =
  /(?<!\/\.)\b(system|popen|exec|execSync|spawn|spawnSync|shell_exec|subprocess\.\w+|do shell script)[ (]{1,2}(\[[^\]\n]{0,200}|f?§\w+§[^)\n]{0,200})/g;

/**
 * Looks through Python, JavaScript, Ruby, Perl or PHP for the few calls that matter.
 * Strings are set aside first, so code that only mentions such a call is not taken for it.
 */
export function checkCode(scan: Scan, code: Argument, { scope }: Call): void {
  scan.spend(code.text.length);
  const strings: string[] = [];
  const skeleton = code.text.replace(STRING, (_, ...groups: (string | undefined)[]) => {
    const text = groups.slice(0, 5).find((group) => group !== undefined) ?? '';
    return `§${/^[wa][b+]?$/.test(text) ? 'w' : ''}${strings.push(text) - 1}§`;
  });
  const stringsIn = (piece: string): string[] =>
    [...piece.matchAll(/§w?(\d+)§/g)].map(([, index]) => strings[Number(index)] ?? '');

  scan.search('code', skeleton, code);
  for (const [access, pattern] of FILE_CALLS) {
    for (const { index, 0: name } of skeleton.matchAll(pattern)) {
      const after = skeleton.slice(index + name.length, index + name.length + 200);
      const argument = /^[ (](?:\(\)|[^;\n)])*/.exec(after)?.[0];
      if (argument === undefined) continue;
      const parts = stringsIn(argument).slice(0, /join\(|\//.test(argument) ? undefined : 1);
      const path = [...(HOME_CALL.test(argument) ? ['~'] : []), ...parts].join('/');
      scan.touch(access, path || UNKNOWN, scope.cwd, code);
    }
  }
  for (const [query] of skeleton.matchAll(QUERY_CALL)) checkStatementsIn(scan, stringsIn(query)[0] ?? '', code);
  for (const [, , argument = ''] of skeleton.matchAll(SHELL_CALL)) {
    const words = stringsIn(argument);
    // One string is a command line. Several are its words.
    const line = /\s/.test(words[0] ?? '') ? words[0] : words.map((word) => `'${word.replaceAll("'", '')}'`).join(' ');
    scan.script('bash', { ...code, ...plain(line?.replace(/\\(["'])/g, '$1') ?? '') }, childScope(scope));
  }
}
