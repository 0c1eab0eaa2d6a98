import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Asked, askOf, isAsk } from '../claude/asks.ts';
import { FORWARDED, MODE_HEADER, PROXY_HEADER, REWIRED } from '../claude/entries.ts';
import { hostOf, originOf } from '../claude/origin.ts';
import { guessSessionId, type Payload, parsePayload } from '../claude/payload.ts';
import { replyAskOf } from '../claude/replies.ts';
import { type Fingerprint, reportOf } from '../claude/reports.ts';
import { configFolderOf } from '../claude/status-file.ts';
import { parseReading, statusLineText } from '../claude/status-line.ts';
import { PROBE_EVENT, probeEcho } from '../claude/test-request.ts';
import { waitingStep } from '../claude/tools.ts';
import type { Answer } from '../core/commands.ts';
import type { Origin } from '../core/events.ts';
import type { Store } from '../core/store.ts';
import { errorMessage } from '../core/text.ts';
import type { Welcome } from './connect/arrivals.ts';
import type { FollowUps } from './follow-ups.ts';
import { readHookBody } from './hook-body.ts';
import type { Log } from './log.ts';
import { takeReading } from './readings.ts';
import { lazyBody } from './request-body.ts';
import type { RequestLog } from './request-log.ts';
import type { Clues, SessionTracker } from './sessions/tracker.ts';

const fingerprint: Fingerprint = ({ tool, input }) =>
  createHash('sha1').update(tool).update(JSON.stringify(input)).digest('base64');

const MODE_KEY = MODE_HEADER.toLowerCase();

function respond(response: ServerResponse, body: string | undefined): void {
  if (body) response.setHeader('content-type', 'application/json');
  response.end(body);
}

function forwarded(request: IncomingMessage, name: keyof typeof FORWARDED): string | undefined {
  return request.headers[FORWARDED[name].header.toLowerCase()]?.toString();
}

export interface HookParts {
  readonly store: Store;
  readonly tracker: SessionTracker;
  readonly followUps: FollowUps;
  readonly log: Log;
  readonly requestLog: RequestLog;
  readonly welcome: Welcome;
}

/** Takes hook events that have passed the door. Every way out but a person's answer is an empty 200: no decision. */
export class Hooks {
  readonly #store: Store;
  readonly #tracker: SessionTracker;
  readonly #followUps: FollowUps;
  readonly #log: Log;
  readonly #requestLog: RequestLog;
  readonly #welcome: Welcome;

  constructor({ store, tracker, followUps, log, requestLog, welcome }: HookParts) {
    this.#requestLog = requestLog;
    this.#welcome = welcome;
    this.#followUps = followUps;
    this.#store = store;
    this.#tracker = tracker;
    this.#log = log;
  }

  handle(request: IncomingMessage, response: ServerResponse): void {
    const unreadable = (reason: string, start: string): void => {
      if (!response.writableEnded) response.end();
      this.#log.write(`hook ignored: ${reason}`);
      // It may have been the event that ends the turn.
      const sessionId = guessSessionId(start);
      if (sessionId && this.#store.session(sessionId)) this.#store.report({ sessionId }, { type: 'wentQuiet' });
    };
    const whole = (text: string): void => {
      try {
        const mode = request.headers[MODE_KEY];
        if (mode === 'status' || mode === 'tap') this.#read(text, response);
        else this.#take(parsePayload(text), request, response);
      } catch (error) {
        unreadable(errorMessage(error), text.slice(0, 4096));
      }
    };
    readHookBody(request, { whole, unreadable });
  }

  #read(text: string, response: ServerResponse): void {
    const reading = parseReading(text);
    response.end(statusLineText(reading));
    takeReading(this.#store, reading);
  }

  #take(payload: Payload, request: IncomingMessage, response: ServerResponse): void {
    if (payload.hook_event_name === PROBE_EVENT) return respond(response, probeEcho(payload.session_id));
    const mode = request.headers[MODE_KEY];
    const origin = originOf(payload, hostOf(forwarded(request, 'entrypoint')));
    const clues = { pid: Number(forwarded(request, 'pid')), configFolder: configFolderOf(payload.transcript_path) };
    const asked = mode === 'wait' ? replyAskOf(payload) : isAsk(payload) && askOf(payload, fingerprint);
    if (asked) {
      return void this.#hold(origin, clues, asked, response).catch((error) => {
        response.end();
        this.#log.write(`hook ignored: ${errorMessage(error)}`);
      });
    }

    const isStart = mode === 'start' && payload.hook_event_name === 'SessionStart';
    if (!isStart) respond(response, this.#followUps.responseTo(payload));
    const step = waitingStep({ tool: payload.tool_name ?? '', input: {} });
    const report = isAsk(payload) ? ({ type: 'dialogOpened', step } as const) : reportOf(payload, fingerprint);
    if (!report) return;
    const isNew = !this.#store.session(origin.sessionId) && report.type !== 'ended';
    this.#store.report(origin, report);
    this.#requestLog.reported(report);
    this.#tracker.saw(origin, clues, report.type !== 'callStarted' && report.type !== 'callsEnded');
    if (!isStart && !isNew) return;
    // A session that began before Cay did is new too.
    void this.#welcome(origin, clues, Boolean(request.headers[PROXY_HEADER.toLowerCase()])).then(
      (isRewired) => isStart && response.end(isRewired ? REWIRED : undefined),
    );
  }

  async #hold(origin: Origin, clues: Clues, { ask, blocks, encode }: Asked, response: ServerResponse): Promise<void> {
    // Without this, settings that hide the entrypoint from HTTP hooks would leave a script waiting.
    const host = origin.host ?? (await this.#tracker.findStatus(origin.sessionId, clues))?.host;
    if (response.socket?.destroyed !== false) return;

    let given: Answer | undefined;
    const id = this.#store.hold({ ...origin, host }, ask, {
      body: lazyBody(blocks),
      respond: (answer) => {
        given = answer;
        respond(response, answer && encode(answer));
        if (answer) this.#followUps.answered(origin.sessionId, answer);
      },
    });
    this.#tracker.saw(origin, clues, true);
    if (!id) return ask.kind === 'reply' ? undefined : this.#requestLog.passedOver(ask.tool, { ...origin, host });
    this.#requestLog.held(id, MODE_KEY in response.req.headers);
    response.once('close', () => {
      this.#store.release(id, 'settled-elsewhere');
      if (given) this.#requestLog.closed(id, response.writableFinished);
      if (given?.type === 'edit') void this.#requestLog.edited(id, given.command, origin.cwd);
    });
  }
}
