/** The full content of a request. It can be large, so a surface fetches it by id when it shows the request. */

export type SpanKind = 'program' | 'string' | 'variable' | 'operator' | 'flagged';

export interface Span {
  readonly start: number;
  readonly end: number;
  readonly kind: SpanKind;
}

export interface DiffLine {
  readonly kind: 'added' | 'removed' | 'context' | 'gap';
  /** The old number for a removed line, otherwise the new one. Absent when the place in the file is unknown. */
  readonly number?: number;
  /** In a very long run of one kind, several lines; `eachLine` takes them apart. */
  readonly text: string;
}

export interface Diff {
  readonly type: 'diff';
  readonly lines: readonly DiffLine[];
  readonly added: number;
  readonly removed: number;
}

export interface Field {
  readonly name: string;
  readonly value: string;
}

export type Block =
  | { readonly type: 'code'; readonly text: string; readonly spans: readonly Span[] }
  | { readonly type: 'markdown'; readonly text: string }
  | Diff
  | { readonly type: 'fields'; readonly fields: readonly Field[] }
  | { readonly type: 'warning'; readonly text: string };

/** A change to a file, which becomes a diff once the file has been read. */
export type FileChange =
  | { readonly type: 'write'; readonly path: string; readonly content: string }
  | {
      readonly type: 'replace';
      readonly path: string;
      readonly find: string;
      readonly replacement: string;
      readonly everywhere: boolean;
    };

/** A block as an agent's adapter gives it: the costly work waits until someone looks. */
export type BlockSource = Block | FileChange | { readonly type: 'shell'; readonly text: string };

export function eachLine({ kind, number, text }: DiffLine): DiffLine[] {
  return text.split('\n').map((line, index) => ({ kind, number: number && number + index, text: line }));
}
