import { type Argument, joined, joinedArguments, plain, type ShellScope, UNKNOWN, type Value } from './call.ts';
import { redirectOutput } from './file-effects.ts';
import { run } from './run.ts';
import type { Locate, Reader, Scan } from './scan.ts';
import { UNPARSED } from './syntax.ts';
import { valuesOf } from './variables.ts';

/** PowerShell and cmd.exe have no parser in JavaScript. This reads their statements, pipes, quotes and brackets. */
interface Dialect {
  readonly blank: RegExp;
  readonly separator: RegExp;
  readonly bare: RegExp;
  readonly variable: RegExp;
  readonly escape: RegExp;
}

const POWERSHELL: Dialect = {
  blank: /(?:[^\S\n]|,|`\r?\n|<#[^#]*#>|#.*|&(?!&))+/y,
  separator: /[;\n]|&&|\|\|/y,
  bare: /(?:`[^]|\$\{[^{}]*\}|[^\s;|&,(){}'"`>])+/y,
  variable: /\$\{?(?:env:)?(\w+)\}?/gi,
  escape: /`/g,
};

const CMD: Dialect = {
  blank: /[^\S\n]+/y,
  separator: /\n|&&?|\|\|/y,
  bare: /(?:\^[^]|[^\s|&()">])+/y,
  variable: /%(\w+)%/g,
  escape: /\^/g,
};

const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
const LITERAL_STRING = /@'\r?\n([^]*?)(?:\n'@|$)|'((?:[^']|'')*)'/y;
const EXPANDING_STRING = /@"\r?\n([^]*?)(?:\n"@|$)|"((?:`[^]|[^"`])*)"/y;

export const readPowerShell: Reader = (...source) => new Statements(POWERSHELL, ...source).read();
export const readCmd: Reader = (...source) => new Statements(CMD, ...source).read();

/** What .NET calls say about the value that they are part of. */
function withDotNetTaints(value: Value, raw: string): Value {
  if (/\.(Download(String|Data|File)|GetStringAsync)/i.test(raw)) return { ...value, taints: ['download'] };
  return /::FromBase64String/i.test(raw) ? { ...value, taints: ['encoded'] } : value;
}

class Statements {
  readonly #dialect: Dialect;
  readonly #scan: Scan;
  readonly #text: string;
  readonly #scope: ShellScope;
  readonly #locate: Locate;
  #at = 0;

  constructor(dialect: Dialect, scan: Scan, text: string, scope: ShellScope, locate: Locate) {
    this.#dialect = dialect;
    this.#scan = scan;
    this.#text = text;
    this.#scope = scope;
    this.#locate = locate;
  }

  /** Reads up to `closer`, or to the end without one. */
  read(closer?: string): Value {
    const outputs: Value[] = [];
    while (this.#at < this.#text.length) {
      const start = this.#at;
      const output = this.#pipeline();
      outputs.push(output);
      if (!closer) this.#scan.flow(output, 'screen', this.#locate(start, this.#at));
      if (this.#take(this.#dialect.separator) || this.#at === this.#text.length) continue;
      if (this.#text[this.#at] !== closer) return this.#giveUp();
      this.#at++;
      return joined(outputs, '\n');
    }
    return closer ? this.#giveUp() : joined(outputs, '\n');
  }

  #giveUp(): Value {
    this.#scan.flag('unchecked', UNPARSED, this.#locate(0, this.#text.length));
    this.#at = this.#text.length;
    return plain(UNKNOWN);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #pipeline(): Value {
    this.#scan.spend(0);
    this.#take(this.#dialect.blank);
    const assigned = this.#take(/\$(?:env:)?(\w+)[ \t]*\+?=/iy)?.[1];
    let output = this.#command(undefined);
    while (this.#take(/\|(?!\|)\s*/y)) {
      this.#scope.variables.set('_', [output]);
      output = this.#command(output);
    }
    if (!assigned) return output;
    this.#scope.variables.set(assigned.toLowerCase(), [output]);
    return plain('');
  }

  #command(input: Value | undefined): Value {
    const words: Argument[] = [];
    const targets: [Argument, boolean][] = [];
    const start = this.#at;
    for (;;) {
      this.#take(this.#dialect.blank);
      const redirect = this.#take(REDIRECT)?.[0];
      if (redirect?.includes('&')) continue;
      this.#take(this.#dialect.blank);
      const word = this.#word();
      if (!word) break;
      if (redirect) targets.push([word, redirect.endsWith('>>')]);
      else words.push(word);
    }
    // A string or a variable on its own is a value. Only `&` and `.` run one.
    const isValue = this.#dialect === POWERSHELL && /^\s*['"$(@]/.test(this.#text.slice(start, this.#at));
    const output = isValue ? joinedArguments(words) : run(this.#scan, words, input, this.#scope);
    for (const [target, appends] of targets) redirectOutput(this.#scan, target, output, appends, this.#scope);
    return targets.length > 0 ? plain('') : output;
  }

  #word(): Argument | undefined {
    const start = this.#at;
    const parts: Value[] = [];
    for (let part = this.#part(); part; part = this.#part()) {
      this.#scan.spend(part.text.length);
      parts.push(part);
    }
    if (parts.length === 0) return undefined;
    const raw = this.#text.slice(start, this.#at);
    const extent = this.#locate(start, this.#at);
    if (raw.startsWith('[')) {
      this.#scan.spend(raw.length);
      this.#scan.search('code', raw, extent);
      const verb = /^\[[\w.]*File\]::(Read|Write|Append)/i.exec(raw)?.[1];
      const path = parts[1]?.text.split(' ')[0] ?? '';
      if (verb) this.#scan.touch(/read/i.test(verb) ? 'read' : 'write', path, this.#scope.cwd, extent);
    }
    return { ...withDotNetTaints(joined(parts, ''), raw), ...extent };
  }

  #part(): Value | undefined {
    const isPowerShell = this.#dialect === POWERSHELL;
    const opener = this.#take(isPowerShell ? /[$@]?\(|@?\{/y : /\(/y)?.[0];
    if (opener) {
      const { text, taints } = this.#scan.deeper(() => this.read(opener.endsWith('(') ? ')' : '}'));
      return { text: text || UNKNOWN, taints };
    }
    const literal = isPowerShell && this.#take(LITERAL_STRING);
    if (literal) return plain(literal[1] ?? literal[2] ?? '');
    const quoted = this.#take(EXPANDING_STRING);
    const text = quoted ? (quoted[1] ?? quoted[2]) : this.#take(this.#dialect.bare)?.[0];
    return text === undefined ? undefined : this.#expand(text);
  }

  #expand(text: string): Value {
    const used: Value[] = [];
    for (const [, inner = ''] of text.matchAll(/\$\(([^()]*)\)/g)) {
      const extent = this.#locate(Math.max(0, this.#at - text.length - 1), this.#at);
      used.push(this.#scan.script('powershell', { ...plain(inner), ...extent }, this.#scope));
    }
    const expanded = text.replace(this.#dialect.variable, (whole, name: string) => {
      if (/^(true|false)$/i.test(name)) return whole;
      const value = /^null$/i.test(name) ? plain('/dev/null') : joined(valuesOf(name.toLowerCase(), this.#scope), ' ');
      this.#scan.spend(value.text.length);
      used.push(value);
      return value.text;
    });
    return { ...joined(used, ''), text: expanded.replace(this.#dialect.escape, '') };
  }
}
