export type RiskKind =
  | 'delete'
  | 'git'
  | 'remote-code'
  | 'system'
  | 'secrets'
  | 'publish'
  | 'infrastructure'
  | 'database'
  | 'persistence'
  | 'hidden'
  | 'self-approval'
  | 'unchecked';

export interface Risk {
  readonly kind: RiskKind;
  /** Short and plain, and never made of the assessed text. */
  readonly reason: string;
  /** The span of the assessed text that caused it, in UTF-16 code units. */
  readonly start: number;
  readonly end: number;
}

export interface RiskContext {
  readonly cwd?: string | undefined;
  readonly home: string;
  readonly cayFolder: string;
  /** Claude Code's config folders. */
  readonly agentFolders: readonly string[];
}

export type Action =
  | { readonly type: 'shell' | 'powershell'; readonly text: string }
  /** `text` is a POSIX or Windows path. */
  | { readonly type: 'read' | 'write'; readonly text: string };

export const reasonsOf = (risks: readonly Risk[]): string[] => [...new Set(risks.map(({ reason }) => reason))];
