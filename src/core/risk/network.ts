import { baseName } from '../text.ts';
import { type Call, DOWNLOADED, hasOption, joined, names, operandsOf, optionValues, type Value } from './call.ts';
import { extracts } from './file-effects.ts';
import type { Scan } from './scan.ts';

export const DOWNLOADERS = names('curl wget iwr fetch http https xh aria2c nc ncat netcat start-bitstransfer');
const SENDERS = names('curl wget iwr http https xh nc ncat netcat socat telnet mail mailx sendmail dig nslookup host');

const LOOPBACK = /^(\w+:\/\/)?([^/@\s]*@)?(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w.-]+\.localhost)([:/]|$)|^:\d/;
const URL = /^\w+:\/\//;
const CREDENTIAL_OPTION = /^(-[Hu]|--(header|user|oauth2-bearer|password)|-headers|-token)$/i;
const UPLOAD_OPTION = /^(-T|--upload-file|--(post|body)-file|-infile)$/i;
const OUTPUT_OPTION = /^(-[a-zA-Z]*[oO]|--output(-document)?|-[oO]ut[fF]ile|-[dD]estination)$/;

const CLONE_VALUED = /^(-[Ccbjo]|--(branch|depth|origin|filter|jobs|config))$/;

function isLocal({ args }: Call): boolean {
  const urls = args.filter(({ text }) => URL.test(text));
  return urls.length > 0 ? urls.every(({ text }) => LOOPBACK.test(text)) : args.some(({ text }) => LOOPBACK.test(text));
}

/** Checks what a call sends, and remembers the files that it downloads. */
export function checkNetwork(scan: Scan, call: Call): void {
  if (DOWNLOADERS.has(call.program)) rememberDownloads(scan, call);
  const folder = cloneFolder(call) ?? unpackedFolder(scan, call);
  if (folder) scan.rememberDownloadedFolder(folder, call.scope.cwd);
  if (call.program === 'ssh' && call.input) scan.flow(call.input, 'network', call);
  if (!SENDERS.has(call.program) || isLocal(call)) return;
  const { args, input, scope } = call;
  // A token in a header is how an API is ordinarily called.
  const payload = args.filter((_, index) => !CREDENTIAL_OPTION.test(args[index - 1]?.text ?? ''));
  scan.flow(joined(input ? [input, ...payload] : payload, ''), 'network', call);

  const attached = payload.flatMap(({ text }) => /^(?:[\w-]*=|-d)?[@<]([^;]+)/.exec(text)?.[1] ?? []);
  for (const path of [...attached, ...optionValues(args, UPLOAD_OPTION).map(({ text }) => text)]) {
    scan.touch('send', path, scope.cwd, call);
    const content = scan.recall(path, scope.cwd);
    if (content) scan.flow(content, 'network', call);
  }
}

function rememberDownloads(scan: Scan, call: Call): void {
  const { program, args, scope } = call;
  const named = optionValues(args, OUTPUT_OPTION).filter(({ text }) => !URL.test(text) && !text.startsWith('-'));
  const keepsName = program === 'wget' || hasOption(call, /^(-[a-zA-Z]{0,8}O[a-zA-Z]{0,8}|--remote-name)$/);
  const urls = keepsName && named.length === 0 ? operandsOf(args) : [];
  for (const path of [...named.map(({ text }) => text), ...urls.map(({ text }) => baseName(text))]) {
    scan.touch('copy-over', path, scope.cwd, call);
    scan.remember(path, scope.cwd, DOWNLOADED);
  }
}

function cloneFolder({ program, args }: Call): string | undefined {
  if (program !== 'git' && program !== 'gh') return undefined;
  const words = operandsOf(args, CLONE_VALUED).map(({ text }) => text);
  const [verb, source = '', target] = program === 'gh' ? words.slice(1) : words;
  const isRemote = program === 'gh' || /^(?!file:)[^/]+:/.test(source);
  return verb === 'clone' && isRemote
    ? (target ?? baseName(source.replaceAll(':', '/')).replace(/\.git$/, ''))
    : undefined;
}

/** Where a downloaded archive goes. */
function unpackedFolder(scan: Scan, { program, args, input, scope }: Call): string | undefined {
  if (program !== 'tar' && program !== 'unzip') return undefined;
  const isDownloaded = (value: Value | undefined): boolean => value?.taints.includes('download') ?? false;
  const unpacks = program === 'unzip' || extracts(args);
  if (!unpacks || ![input, ...args.map(({ text }) => scan.recall(text, scope.cwd))].some(isDownloaded))
    return undefined;
  return optionValues(args, /^(-C|--directory|-d)$/)[0]?.text ?? '.';
}
