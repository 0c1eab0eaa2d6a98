import {
  type Argument,
  type Call,
  DOWNLOADED,
  type Extent,
  plain,
  type ShellScope,
  UNKNOWN,
  type Value,
} from './call.ts';
import { matcher } from './pattern.ts';
import { Places } from './place.ts';
import type { Risk, RiskContext, RiskKind } from './risk.ts';
import type { Access, Sink } from './rule-table.ts';
import { TABLES } from './rules/tables.ts';

const MAX_RISKS = 8;
const MAX_DEPTH = 80;
/** In characters handled. Variables and braces multiply text, so the input's length alone is no bound. */
const BUDGET = 400_000;
/** What a call, a word or a path costs beyond its characters. */
const STEP_COST = 40;
/** No system takes a longer path. */
const MAX_PATH = 4096;

export type Language = 'bash' | 'powershell' | 'cmd';

/** Maps a span of the script being read to a span of the assessed text. */
export type Locate = (start: number, end: number) => Extent;

export type Reader = (scan: Scan, text: string, scope: ShellScope, locate: Locate) => Value;

const commandRules = matcher(
  TABLES.flatMap(({ kind, commands = {} }) =>
    Object.entries(commands).map(([reason, patterns]) => [{ kind, reason }, patterns] as const),
  ),
);

/** One assessment: applies the rule tables to what the readers find, and limits the work they may do. */
export class Scan {
  readonly risks: Risk[] = [];
  readonly places: Places;
  readonly #source: string;
  readonly #readers: Readonly<Record<Language, Reader>>;
  /** What earlier parts of the command put into files. */
  readonly #files = new Map<string, Value>();
  /** Each ends in a slash. */
  readonly #downloadedFolders: string[] = [];
  #budget = BUDGET;
  #depth = 0;

  constructor(source: string, context: RiskContext, readers: Readonly<Record<Language, Reader>>) {
    this.places = new Places(context);
    this.#source = source;
    this.#readers = readers;
  }

  flag(kind: RiskKind, reason: string, { start, end }: Extent): void {
    const isRepeat = this.risks.some(
      (risk) => risk.kind === kind && (risk.reason === reason || (risk.start < end && start < risk.end)),
    );
    // The list may be cut short, but never so as to hide that part of the command went unchecked.
    const hasRoom = this.risks.length < MAX_RISKS - (kind === 'unchecked' ? 0 : 1);
    if (isRepeat) return;
    if (hasRoom) this.risks.push({ kind, reason, start, end });
    else if (kind !== 'unchecked') this.flag('unchecked', 'More is flagged than is listed here', { start, end });
  }

  /** Throws a RangeError, as a full stack does, when the budget is used up. */
  spend(characters: number): void {
    this.#budget -= characters + STEP_COST;
    if (this.#budget < 0) throw new RangeError('Too much to check');
  }

  deeper<Result>(work: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) throw new RangeError('Too deep to check');
    const result = work();
    this.#depth--;
    return result;
  }

  /** Reads an argument as a script. Spans inside it are exact when it stands in the assessed text unchanged. */
  script(language: Language, code: Argument, scope: ShellScope): Value {
    this.spend(code.text.length);
    this.flow(code, 'code', code);
    if (code.text === UNKNOWN) return plain(UNKNOWN);
    const offset = this.#source.slice(code.start, code.end).indexOf(code.text);
    const shift = code.start + offset;
    const locate: Locate = (start, end) =>
      offset < 0 ? { start: code.start, end: code.end } : { start: shift + start, end: shift + end };
    return this.deeper(() => this.#readers[language](this, code.text, scope, locate));
  }

  command(call: Call): void {
    for (const { kind, reason } of commandRules(call)) this.flag(kind, reason, call);
  }

  touch(access: Access, path: string, cwd: string, extent: Extent): void {
    if (path === '') return;
    this.spend(path.length + cwd.length);
    const place = this.places.locate(path, cwd);
    const name = place.name.slice(0, MAX_PATH);
    for (const { kind, paths } of TABLES) {
      const rule = paths?.find(
        (row) =>
          row.access.includes(access) &&
          (row.path?.test(name) ?? true) &&
          !row.except?.test(name) &&
          (row.where?.(place) ?? true),
      );
      if (rule) this.flag(kind, rule.reason, extent);
    }
  }

  flow({ taints }: Value, into: Sink, extent: Extent): void {
    if (taints.length === 0) return;
    for (const { kind, flows } of TABLES) {
      const rule = flows?.find((row) => row.into === into && taints.includes(row.taint));
      if (rule) this.flag(kind, rule.reason, extent);
    }
  }

  /** Without an extent, `text` is the assessed text and the match is the span. */
  search(column: 'statements' | 'code' | 'text', text: string, extent?: Extent): void {
    for (const table of TABLES) {
      for (const [reason, pattern] of Object.entries(table[column] ?? {})) {
        const match = pattern.exec(text);
        if (match) this.flag(table.kind, reason, extent ?? { start: match.index, end: match.index + match[0].length });
      }
    }
  }

  remember(path: string, cwd: string, content: Value): void {
    const name = this.places.resolve(path, cwd);
    if (!name.startsWith('/dev/')) this.#files.set(name, content);
  }

  rememberDownloadedFolder(path: string, cwd: string): void {
    this.#downloadedFolders.push(this.places.resolve(path, cwd).replace(/\/?$/, '/'));
  }

  recall(path: string, cwd: string): Value | undefined {
    const folders = this.#downloadedFolders;
    if (this.#files.size + folders.length === 0) return undefined;
    const name = this.places.resolve(path, cwd);
    const content = this.#files.get(name);
    this.spend(cwd.length + folders.length + (content?.text.length ?? 0));
    return content ?? (folders.some((folder) => name.startsWith(folder)) ? DOWNLOADED : undefined);
  }
}
