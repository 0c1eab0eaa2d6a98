import {
  type Argument,
  byName,
  type Call,
  childScope,
  isOption,
  joinedArguments,
  operandsOf,
  optionValues,
  plain,
  UNKNOWN,
  type Value,
} from './call.ts';
import { checkCode } from './inline-code.ts';
import type { Language, Scan } from './scan.ts';

/** A program that takes code as an option's value, as a file, or on its input. */
interface Interpreter {
  readonly language: Language | 'other';
  readonly inline?: RegExp;
  readonly valued?: RegExp;
  /** Its operands are not a script file. */
  readonly isInlineOnly?: true;
}

const INTERPRETERS = byName<Interpreter>({
  'sh bash zsh dash ash ksh fish csh tcsh': {
    language: 'bash',
    inline: /^-[a-z]{0,6}c[a-z]{0,6}$/,
    valued: /^-[a-z]*[oO]$/,
  },
  'source .': { language: 'bash' },
  'su runuser script flock nix-shell vagrant gcloud npx fly': {
    language: 'bash',
    inline: /^(-[cC]|--command|--run)$/,
    isInlineOnly: true,
  },
  ansible: { language: 'bash', inline: /^(-a|--args)$/, isInlineOnly: true },
  powershell: { language: 'powershell', inline: /^-c(ommand)?$/i, valued: /^-(ex\w*|ep|w|windowstyle)$/i },
  cmd: { language: 'cmd', inline: /^\/\/?[ck]$/i },
  python: { language: 'other', inline: /^-[a-zA-Z]?c$/, valued: /^-[WX]$/ },
  'node bun deno': {
    language: 'other',
    inline: /^(-e|-p|-pe|--eval|--print|eval)$/,
    valued: /^(-r|--(import|require))$/,
  },
  'perl ruby lua osascript rscript julia': { language: 'other', inline: /^-[a-zA-Z\d]{0,4}[eE]$/ },
  php: { language: 'other', inline: /^-r$/, valued: /^-[dS]$/ },
  rails: { language: 'other', inline: /^(r|runner)$/, isInlineOnly: true },
  'manage.py artisan': { language: 'other', inline: /^(-c|--execute)$/, isInlineOnly: true },
});

/** Checks the code that a call runs. Returns undefined if it runs none. */
export function interpret(scan: Scan, call: Call, start: (words: readonly Argument[]) => Value): Value | undefined {
  const { program, args, input, scope } = call;
  const read = (language: Interpreter['language'], code: Argument, parameters: readonly Value[] = []): Value => {
    scan.spend(scope.variables.size);
    if (language !== 'other') {
      const inner = childScope(scope);
      for (const [index, value] of parameters.slice(0, 10).entries()) inner.variables.set(String(index), [value]);
      if (parameters.length > 1) inner.variables.set('@', parameters.slice(1));
      return scan.script(language, code, inner);
    }
    scan.flow(code, 'code', call);
    checkCode(scan, code, call);
    return plain(UNKNOWN);
  };
  const piped = input && { ...input, start: call.start, end: call.end };

  if (program === 'iex')
    return read('powershell', args.length > 0 ? joinedArguments(args) : (piped ?? joinedArguments([])));
  if (program === 'trap' && args[0]) return read('bash', args[0]);
  if (/^g?awk$/.test(program)) {
    const code = operandsOf(args, /^-[Fv]$/)[0];
    if (code) checkCode(scan, code, call);
  }
  if (program === 'start-process') return start(operandsOf(args, /^-(verb|windowstyle|workingdirectory)$/i));
  const interpreter = INTERPRETERS.get(program);
  if (!interpreter) return undefined;

  const { language, inline, valued, isInlineOnly } = interpreter;
  const script = isInlineOnly ? undefined : operandsOf(args, valued)[0];
  const scriptAt = script ? args.indexOf(script) : args.length;
  const inlineAt = args.findIndex(({ text }, index) => index <= scriptAt && inline?.test(text));
  if (inlineAt >= 0) {
    const rest = args.slice(inlineAt + 1);
    const code =
      language === 'powershell' || language === 'cmd' ? joinedArguments(rest) : rest.find((arg) => !isOption(arg));
    if (code && code.text !== '-') return read(language, code, rest.slice(rest.indexOf(code) + 1));
  }
  if (isInlineOnly) {
    const code = inline && optionValues(args, inline)[0];
    return code && read(language, code);
  }
  const readsInput =
    !script || /^(-|\/dev\/stdin)$/.test(script.text) || args.slice(0, scriptAt).some(({ text }) => text === '-s');
  if (readsInput) return piped && read(language, piped);

  // A process substitution stands here as what it prints.
  scan.flow(script, 'code', call);
  const written = scan.recall(script.text, scope.cwd);
  if (written) return read(language, { ...script, ...written });
  if (language !== 'other' && /\s/.test(script.text)) return read(language, script);
  // `python manage.py flush` and `python -m twine upload` are known by the script's or the module's name.
  return start(args.slice(scriptAt));
}
