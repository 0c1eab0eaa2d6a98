/** What the headers and the payload of one hook call say about its sender. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { hostOf, originOf } from '../../claude/origin.ts';
import type { Payload } from '../../claude/payload.ts';
import { FORWARDED, MODE_HEADER, PROXY_HEADER, TERMINAL_HEADER } from '../../claude/settings/entries.ts';
import { configFolderOf } from '../../claude/status-file.ts';
import type { Origin } from '../../core/events.ts';
import type { Host } from '../../core/model.ts';
import type { Clues } from '../sessions/tracker.ts';

export interface HookCall {
  readonly origin: Origin;
  readonly clues: Clues;
  /** Set when the relay sent it. */
  readonly mode: string | undefined;
  readonly hasProxy: boolean;
  /** As a query string. */
  readonly terminalVariables: string | undefined;
}

const header = ({ headers }: IncomingMessage, name: string): string | undefined =>
  headers[name.toLowerCase()]?.toString();

export const modeOf = (request: IncomingMessage): string | undefined => header(request, MODE_HEADER);

export function hookCallOf(payload: Payload, request: IncomingMessage, knownHost: Host | undefined): HookCall {
  // Only the relay is told, so over HTTP what it said at the session's start stands.
  const attended = header(request, FORWARDED.attended.header);
  const isUnattended = attended ? attended === '0' : knownHost === 'headless';
  return {
    origin: originOf(payload, hostOf(header(request, FORWARDED.entrypoint.header), isUnattended)),
    clues: {
      pid: Number(header(request, FORWARDED.pid.header)),
      configFolder: configFolderOf(payload),
    },
    mode: modeOf(request),
    hasProxy: Boolean(header(request, PROXY_HEADER)),
    terminalVariables: header(request, TERMINAL_HEADER),
  };
}

/** With no body, this is "no decision". */
export function respond(response: ServerResponse, body?: string): void {
  if (response.writableEnded) return;
  if (body) response.setHeader('content-type', 'application/json');
  response.end(body);
}
