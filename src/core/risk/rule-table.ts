import type { Taint } from './call.ts';
import type { PathPlace } from './place.ts';
import type { RiskKind } from './risk.ts';

/**
 * What is done to a file. `write` adds or edits, `copy-over` and `overwrite` replace the content,
 * and `empty` leaves none. `send` takes it off this machine.
 */
export type Access =
  'read' | 'send' | 'write' | 'copy-over' | 'overwrite' | 'empty' | 'move' | 'delete' | 'delete-tree' | 'permissions';

export const CHANGES: readonly Access[] = ['write', 'copy-over', 'overwrite', 'empty', 'move', 'delete', 'delete-tree'];

export interface PathRule {
  readonly reason: string;
  readonly access: readonly Access[];
  /** Tested against `PathPlace.name`. */
  readonly path?: RegExp;
  readonly except?: RegExp;
  readonly where?: (place: PathPlace) => boolean;
}

/** Where a value ends up. */
export type Sink = 'code' | 'network' | 'screen';

export interface RuleTable {
  readonly kind: RiskKind;
  /** Each reason with the calls that earn it, in the notation of pattern.ts. */
  readonly commands?: Readonly<Record<string, readonly string[]>>;
  /** The first that matches is used. */
  readonly paths?: readonly PathRule[];
  readonly flows?: readonly { readonly reason: string; readonly taint: Taint; readonly into: Sink }[];
  /** Tested against each statement given to a database client, without its strings and comments. */
  readonly statements?: Readonly<Record<string, RegExp>>;
  /** Tested against code given to an interpreter, without its strings. */
  readonly code?: Readonly<Record<string, RegExp>>;
  /** Tested against the whole of the assessed text. */
  readonly text?: Readonly<Record<string, RegExp>>;
}
