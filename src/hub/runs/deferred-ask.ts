import { actionOf } from '../../claude/guard.ts';
import { presentPermission } from '../../claude/permission.ts';
import { waitingStep } from '../../claude/tools.ts';
import type { BlockSource } from '../../core/body.ts';
import type { Ask } from '../../core/events.ts';
import type { Offer } from '../../core/offers.ts';
import type { RiskChecker } from '../hooks/risks.ts';
import type { DeferredCall, Run } from './formats.ts';

const ALLOW: Offer = { type: 'allow', label: 'Allow' };
const DENY: Offer = { type: 'deny', label: 'Deny', canStop: false };
const MAY_HAVE_RUN = 'This call was allowed before, and the run stopped before it ended. It may have run already.';

export function deferredAskOf(call: DeferredCall, run: Run, checker: RiskChecker): { ask: Ask; blocks: BlockSource[] } {
  const { id, tool, cwd } = call;
  const { canAllow, blocks: content, ...shown } = presentPermission(call, run.cwd);
  const blocks = [...content];
  if (call.mayHaveRun) blocks.unshift({ type: 'warning', text: MAY_HAVE_RUN });
  if (cwd !== run.cwd) blocks.push({ type: 'fields', fields: [{ name: 'folder', value: cwd }] });
  const accepts = canAllow ? [ALLOW, DENY] : [DENY];
  return {
    ask: {
      id,
      kind: 'deferred',
      tool,
      ...shown,
      accepts,
      risks: checker.assess(actionOf(call), cwd),
      fingerprint: id,
      step: waitingStep(call),
    },
    blocks,
  };
}
