import type { RuleTable } from '../rule-table.ts';
import { DATABASE } from './database.ts';
import { DELETE } from './delete.ts';
import { GIT } from './git.ts';
import { HIDDEN } from './hidden.ts';
import { INFRASTRUCTURE } from './infrastructure.ts';
import { PERSISTENCE } from './persistence.ts';
import { PUBLISH } from './publish.ts';
import { REMOTE_CODE } from './remote-code.ts';
import { SECRETS } from './secrets.ts';
import { SELF_APPROVAL } from './self-approval.ts';
import { SYSTEM } from './system.ts';

/** Where several fit one call, their risks are listed in this order. */
export const TABLES: readonly RuleTable[] = [
  HIDDEN,
  SELF_APPROVAL,
  REMOTE_CODE,
  PERSISTENCE,
  SECRETS,
  DATABASE,
  INFRASTRUCTURE,
  GIT,
  PUBLISH,
  SYSTEM,
  DELETE,
];
