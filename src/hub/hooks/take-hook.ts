/** Takes hook events that have passed the door. Every way out but a person's answer is an empty 200: no decision. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { askOf, isAsk } from '../../claude/asks.ts';
import { callAboutToStart } from '../../claude/guard.ts';
import { sessionIdOf } from '../../claude/origin.ts';
import { guessSessionId, type Payload, parsePayload } from '../../claude/payload.ts';
import { replyAskOf } from '../../claude/replies.ts';
import { reportOf } from '../../claude/reports.ts';
import { REWIRED } from '../../claude/settings/entries.ts';
import { parseReading, statusLineText } from '../../claude/status-line.ts';
import { echoOf } from '../../claude/test-request.ts';
import { errorMessage } from '../../core/text.ts';
import type { Welcome } from '../connect/arrivals.ts';
import type { Log } from '../machine/log.ts';
import type { Guard } from './guard.ts';
import { type HoldParts, hold } from './holds.ts';
import { readHookBody } from './hook-body.ts';
import { type HookCall, hookCallOf, modeOf, respond } from './hook-call.ts';
import { takeReading } from './readings.ts';

export interface HookParts extends HoldParts {
  readonly guard: Guard;
  readonly log: Log;
  readonly welcome: Welcome;
}

function report(parts: HookParts, payload: Payload, call: HookCall): Promise<boolean> | undefined {
  const { store, tracker, terminals, requestLog, welcome } = parts;
  const { origin, clues } = call;
  const reported = reportOf(payload);
  if (!reported) return undefined;
  const isNew = !store.peek(origin.sessionId) && reported.type !== 'ended';
  const isMilestone = isNew || (reported.type !== 'callStarted' && reported.type !== 'callsEnded');
  store.report(origin, reported);
  requestLog.reported(reported);
  tracker.saw(origin, clues, isMilestone);
  if (isMilestone) void terminals.saw(origin, call.terminalVariables);
  // A session that began before Cay did is new too.
  return isNew || call.mode === 'start' ? welcome(origin, clues, call.hasProxy) : undefined;
}

/** Returns a promise only on the rare paths that wait for something. */
function take(parts: HookParts, payload: Payload, call: HookCall, response: ServerResponse): Promise<void> | undefined {
  const asked = call.mode === 'wait' ? replyAskOf(payload) : isAsk(payload) && askOf(payload);
  if (asked) return hold(parts, call, asked, response);

  if (call.mode === 'start') {
    const welcomed = report(parts, payload, call) ?? Promise.resolve(false);
    return welcomed.then((isRewired) => respond(response, isRewired ? REWIRED : undefined));
  }

  const { origin } = call;
  const use = callAboutToStart(payload);
  const stop = use && parts.guard.stopFor(origin);
  if (stop) {
    respond(response, stop);
    parts.store.report(origin, { type: 'stopped' }); // no event follows
    return undefined;
  }
  const guarding = use && parts.guard.responseTo(use, origin);
  if (!guarding)
    respond(response, parts.followUps.responseTo(payload, origin) ?? parts.replies.responseTo(payload, origin));
  void report(parts, payload, call);
  return guarding?.then((body) => respond(response, body));
}

export function takeHook(parts: HookParts, request: IncomingMessage, response: ServerResponse): void {
  const { store, log } = parts;
  function ignore(reason: string, start = ''): void {
    respond(response);
    log.write(`hook ignored: ${reason}`);
    // It may have been the event that ends the turn.
    const sessionId = guessSessionId(start);
    if (sessionId && store.peek(sessionId)) store.report({ sessionId }, { type: 'wentQuiet' });
  }
  function read(text: string): void {
    const mode = modeOf(request);
    if (mode === 'status' || mode === 'tap') {
      const reading = parseReading(text);
      response.end(statusLineText(reading));
      return takeReading(store, reading);
    }
    const payload = parsePayload(text);
    const echo = echoOf(payload);
    if (echo) return respond(response, echo);
    const call = hookCallOf(payload, request, store.peek(sessionIdOf(payload))?.host);
    take(parts, payload, call, response)?.catch((error) => ignore(errorMessage(error)));
  }
  readHookBody(request, { whole: read, unreadable: ignore });
}
