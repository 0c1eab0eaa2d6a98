import { type Call, joined, names, operandsOf, plain, type Taint, taintsOf, UNKNOWN, type Value } from './call.ts';
import { foundPaths } from './find.ts';
import { DOWNLOADERS } from './network.ts';
import { matcher } from './pattern.ts';
import type { Scan } from './scan.ts';
import { isSecretName } from './variables.ts';

const sourceTaints = matcher<Taint>([
  ['download', [[...DOWNLOADERS].join('|'), 'gh api', 'gh gist view', 'aws s3 cp', 'dig ?txt']],
  ['encoded', ['base64|base32|basenc|openssl -d|-D|--decode', 'xxd -r', 'rev|uudecode|gunzip|zcat', 'gzip|xz -d']],
  ['encoded', ['tr ?n-za-m*', 'printf|echo ?\\x6*\\x*|\\x7*\\x*']],
  ['environment', ['env|printenv|set', 'export|declare -p|-x', 'get-childitem|ls ?env:*']],
  ['files', ['tar|zip|pg_dump|pg_dumpall|mysqldump|mongodump|history']],
]);

/** These print their input in some form, so a secret that goes in comes out. */
const FILTERS = names('cat tee head tail sort uniq cut tr sed awk jq base64 xxd od rev gzip openssl out-string');
const SEARCHES = names('grep egrep rg findstr select-string');
/** These pass on some of their input's lines unchanged. */
const SELECTORS = names('tee head tail sort uniq grep where-object where ? select-object sort-object');

const MENTIONS_SECRET = /key|token|secret|passw|credential|aws/i;

/** What a call prints, as far as that can be known, and where it came from. */
export function outputOf(scan: Scan, call: Call): Value {
  const { program, args, input, scope } = call;
  const operands = operandsOf(args);
  const files = program === 'cat' ? operands.map(({ text }) => scan.recall(text, scope.cwd)) : [];
  const taints = new Set(sourceTaints(call));
  const printsArguments = program === 'echo' || program === 'printf';
  const isFilter = FILTERS.has(program) || SEARCHES.has(program);
  for (const taint of taintsOf([input, ...files, ...(printsArguments ? args : [])])) {
    if (taint === 'download' || taint === 'encoded' || isFilter || printsArguments) taints.add(taint);
  }

  if (taints.has('environment') && operands.some(({ text }) => MENTIONS_SECRET.test(text))) {
    if (SEARCHES.has(program) || operands.some(({ text }) => isSecretName(text.replace(/^env:/i, ''))))
      taints.add('secret');
  }
  return { text: printedText(scan, call, files), taints: [...taints] };
}

function printedText(scan: Scan, call: Call, files: readonly (Value | undefined)[]): string {
  const { program, args, input, scope } = call;
  const operands = operandsOf(args);
  switch (program) {
    case 'echo':
    case 'printf': {
      const words = args.filter(({ text }, index) => index > 0 || !/^(-[neE]+|%s(\\n)?)$/.test(text));
      return joined(words, ' ').text.replaceAll('\\n', '\n');
    }
    case ':':
    case 'true':
      return '';
    case 'cat':
      if (operands[0]?.text === '/dev/null') return '';
      return (operands.length === 0 ? input : files[0])?.text ?? UNKNOWN;
    case 'find':
    case 'fd':
    case 'get-childitem':
      return joined(foundPaths(scan, call), '\n').text;
    case 'ls':
      return (
        joined(
          operands.map(({ text }) => plain(text.includes('*') ? text : `${text}/*`)),
          '\n',
        ).text || UNKNOWN
      );
    case 'mktemp':
      return '/tmp/made-by-mktemp';
    case 'pwd':
    case 'get-location':
      return scope.cwd;
    case 'which':
    case 'realpath':
    case 'resolve-path':
    case 'get-item':
      return operands[0]?.text ?? UNKNOWN;
    case 'join-path':
      return joined(operands, '/').text;
    case 'git':
      return args.at(-1)?.text === '--show-toplevel' ? scan.places.project : UNKNOWN;
    default:
      return (SELECTORS.has(program) && input?.text) || UNKNOWN;
  }
}
