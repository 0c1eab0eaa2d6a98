import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { askOf, encodeAnswer, isAsk, type Question } from '../claude/asks.ts';
import { FORWARDED } from '../claude/entries.ts';
import { hostOf, originOf } from '../claude/origin.ts';
import { guessSessionId, type Payload, parsePayload } from '../claude/payload.ts';
import { type Fingerprint, reportOf } from '../claude/reports.ts';
import { configFolderOf } from '../claude/status-file.ts';
import { waitingStep } from '../claude/tools.ts';
import type { Origin } from '../core/events.ts';
import type { Store } from '../core/store.ts';
import { errorMessage } from '../core/text.ts';
import { readHookBody } from './hook-body.ts';
import type { Log } from './log.ts';
import { lazyBody } from './request-body.ts';
import type { Clues, SessionTracker } from './sessions/tracker.ts';

const fingerprint: Fingerprint = ({ tool, input }) =>
  createHash('sha1').update(tool).update(JSON.stringify(input)).digest('base64');

function forwarded(request: IncomingMessage, name: keyof typeof FORWARDED): string | undefined {
  return request.headers[FORWARDED[name].header.toLowerCase()]?.toString();
}

/** Takes hook events that have passed the door. Every way out but a person's answer is an empty 200: no decision. */
export class Hooks {
  readonly #store: Store;
  readonly #tracker: SessionTracker;
  readonly #log: Log;

  constructor(store: Store, tracker: SessionTracker, log: Log) {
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
        this.#take(parsePayload(text), request, response);
      } catch (error) {
        unreadable(errorMessage(error), text.slice(0, 4096));
      }
    };
    readHookBody(request, { whole, unreadable });
  }

  #take(payload: Payload, request: IncomingMessage, response: ServerResponse): void {
    const origin = originOf(payload, hostOf(forwarded(request, 'entrypoint')));
    const clues = { pid: Number(forwarded(request, 'pid')), configFolder: configFolderOf(payload.transcript_path) };
    const question = isAsk(payload) ? askOf(payload, fingerprint) : undefined;
    if (question) return void this.#hold(origin, clues, question, response);

    response.end();
    const step = waitingStep({ tool: payload.tool_name ?? '', input: {} });
    const report = isAsk(payload) ? ({ type: 'dialogOpened', step } as const) : reportOf(payload, fingerprint);
    if (!report) return;
    this.#store.report(origin, report);
    this.#tracker.saw(origin, clues, report.type !== 'callStarted' && report.type !== 'callsEnded');
  }

  async #hold(origin: Origin, clues: Clues, { ask, blocks }: Question, response: ServerResponse): Promise<void> {
    // Without this, settings that hide the entrypoint from HTTP hooks would leave a script waiting.
    const host = origin.host ?? (await this.#tracker.findStatus(origin.sessionId, clues))?.host;
    if (response.socket?.destroyed !== false) return;

    const id = this.#store.hold({ ...origin, host }, ask, {
      body: lazyBody(blocks),
      respond(answer) {
        if (answer) response.setHeader('content-type', 'application/json');
        response.end(answer && encodeAnswer(answer));
      },
    });
    this.#tracker.saw(origin, clues, true);
    if (id) response.once('close', () => this.#store.release(id, 'settled-elsewhere'));
  }
}
