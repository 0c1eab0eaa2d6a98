import type { Request, RequestKind, Session, Settlement, Surface } from './model.ts';
import { reasonsOf } from './risk/risk.ts';
import { maskSecrets } from './secrets.ts';
import { clip, oneLine } from './text.ts';

export const HISTORY_VERSION = 1;

export interface HistoryEntry {
  readonly version: number;
  readonly id: string;
  /** When it was settled, as an ISO date. */
  readonly at: string;
  readonly project: string;
  readonly kind: RequestKind;
  readonly tool: string;
  readonly what: string;
  readonly risks: readonly string[];
  readonly outcome: Settlement['outcome'];
  readonly by: Surface | 'terminal' | 'nobody';
  readonly waitedMs: number;
  /** The lasting change that the answer made. */
  readonly rule?: string;
}

/** A lasting rule that an answer added, and that can be revoked. */
export interface LastingRule {
  readonly id: string;
  readonly rule: string;
  readonly settingsPath: string;
  readonly addedAt: string;
}

const MAX_WHAT = 500;

/** In here, `<<` is a shift. */
const ARITHMETIC = /\(\([^()]*\)\)/g;
const HEREDOC = /(?<!<)<<(?!<)-?\s*([^\s;&|<>()]+)/g;

/** What follows a heredoc runs too, so it is kept. One whose end is not found takes the rest with it. */
function withoutHeredocs(command: string): string {
  const kept: string[] = [];
  let ends: string[] = [];
  for (const line of command.split('\n')) {
    if (ends.length === 0) {
      ends = [...line.replace(ARITHMETIC, '').matchAll(HEREDOC)].map(([, word = '']) => word.replace(/['"\\]/g, ''));
      kept.push(ends.length > 0 ? `${line} …` : line);
    } else if (line.replace(/^\t+/, '') === ends[0]) ends.shift();
  }
  return kept.join('\n');
}

/** Leaves out whatever may be the content of a file: a heredoc, a tool's arguments, the body of a plan or a message. */
function whatOf({ kind, tool, title, summary }: Request): string {
  if (kind === 'reply' || kind === 'question') return title;
  if (summary.startsWith(`${tool} {`)) return title;
  const text = clip(kind === 'plan' ? summary : withoutHeredocs(summary), 4 * MAX_WHAT);
  return kind === 'plan' ? oneLine(text.trim().split('\n')[0] ?? '', 120) : text;
}

export function historyEntry(
  request: Request,
  settlement: Settlement,
  session: Session | undefined,
  now: number,
): HistoryEntry {
  const { outcome, by, rule } = settlement;
  return {
    version: HISTORY_VERSION,
    id: request.id,
    at: new Date(now).toISOString(),
    project: session?.project ?? '',
    kind: request.kind,
    tool: request.tool,
    what: clip(maskSecrets(whatOf(request)), MAX_WHAT),
    risks: reasonsOf(request.risks),
    outcome,
    by: by ?? (outcome === 'settled-elsewhere' ? 'terminal' : 'nobody'),
    waitedMs: Math.max(0, now - request.createdAt),
    rule: rule && maskSecrets(clip(rule, 4 * MAX_WHAT)),
  };
}

/** Every word must stand somewhere in the entry. */
export function matchesSearch(
  { id, project, kind, tool, what, risks, outcome, by, rule }: HistoryEntry,
  words: readonly string[],
): boolean {
  const text = [id, project, kind, tool, what, ...risks, outcome, by, rule].join(' ').toLowerCase();
  return words.every((word) => text.includes(word));
}
