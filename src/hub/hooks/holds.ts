import type { ServerResponse } from 'node:http';
import type { Asked } from '../../claude/asks.ts';
import type { Answer } from '../../core/commands.ts';
import type { Ask, Origin } from '../../core/events.ts';
import type { Store } from '../../core/store/store.ts';
import type { LastingRules } from '../history/lasting-rules.ts';
import type { SessionTerminals } from '../sessions/session-terminals.ts';
import type { SessionTracker } from '../sessions/tracker.ts';
import type { FollowUps } from './follow-ups.ts';
import { type HookCall, respond } from './hook-call.ts';
import type { Replies } from './replies.ts';
import { hasChanged, lazyBody } from './request-body.ts';
import type { RequestLog } from './request-log.ts';
import { type LoadRiskChecker, withRisks } from './risks.ts';

export interface HoldParts {
  readonly store: Store;
  readonly tracker: SessionTracker;
  readonly terminals: SessionTerminals;
  readonly followUps: FollowUps;
  readonly replies: Replies;
  readonly rules: LastingRules;
  readonly requestLog: RequestLog;
  readonly loadChecker: LoadRiskChecker;
}

/** Keeps a hook's response open until the store settles its request. */
export async function hold(parts: HoldParts, call: HookCall, asked: Asked, response: ServerResponse): Promise<void> {
  const { store, tracker, terminals, requestLog } = parts;
  const { sessionId, cwd } = call.origin;
  const { action, encode, shownFile } = asked;
  // Without this, settings that hide the entrypoint from HTTP hooks would leave a script waiting.
  const host = call.origin.host ?? (await tracker.findStatus(sessionId, call.clues))?.host;
  const checker = action && host !== 'headless' ? await parts.loadChecker() : undefined;
  if (response.socket?.destroyed !== false) return;

  const origin: Origin = { ...call.origin, host };
  const isReply = asked.ask.kind === 'reply';
  const isHushed = !isReply && terminals.has(sessionId);
  const ask: Ask = { ...withRisks(asked.ask, checker?.assess(action, cwd) ?? []), isHushed };
  let given: Answer | undefined;
  const id = store.hold(origin, ask, {
    body: lazyBody(asked.blocks),
    assess: checker && ((text) => checker.assess({ type: 'shell', text }, cwd)),
    record({ type }) {
      if (type === 'approve' && shownFile && hasChanged(shownFile))
        throw new Error('The plan has changed since this card was made. Read it and answer in the terminal.');
    },
    respond(answer) {
      given = answer;
      if (answer?.type === 'reply')
        return void parts.replies.deliver(sessionId, answer.text, (byHook) =>
          respond(response, byHook ? encode(answer) : undefined),
        );
      respond(response, answer && encode(answer));
      if (answer) parts.followUps.answered(sessionId, answer);
      if (answer?.type === 'always') void parts.rules.remember(ask, answer.scope, cwd, call.clues.configFolder);
    },
  });
  tracker.saw(origin, call.clues, true);
  void terminals.saw(origin, call.terminalVariables);
  if (!id) return isReply ? undefined : requestLog.passedOver(ask.tool, origin);

  if (isReply) parts.replies.offered(sessionId, asked.hasBackgroundWork ?? false);
  if (isHushed) void terminals.hushWhileInFront(id);
  requestLog.held(id, call.mode !== undefined);
  response.once('close', () => {
    store.release(id, 'settled-elsewhere');
    if (given) requestLog.closed(id, response.writableFinished);
    if (given?.type === 'edit') void requestLog.edited(id, given.command, cwd);
  });
}
