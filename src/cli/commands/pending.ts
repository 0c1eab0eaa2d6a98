/** The commands that only look. */

import { type Block, eachLine } from '../../core/body.ts';
import type { Client } from '../../core/client.ts';
import type { Change, State } from '../../core/contract.ts';
import type { Request } from '../../core/model.ts';
import { offerOf, type Question } from '../../core/offers.ts';
import { duration, oneLine, tail } from '../../core/text.ts';
import { waysToAnswer } from '../answer-words.ts';
import { print, printJson, printTable } from '../output.ts';

export const shortId = (id: string): string => id.slice(0, 8);

const labelOf = ({ sessions }: State, sessionId: string): string =>
  sessions.find(({ id }) => id === sessionId)?.label ?? '';

function asker(state: State, { sessionId, subagent }: Request): string {
  return labelOf(state, sessionId) + (subagent ? ` (${subagent})` : '');
}

export function listSessions({ state: { sessions } }: Client, json: boolean): void {
  if (json) return printJson(sessions);
  if (sessions.length === 0) return print('No sessions. One appears at its next event, once Cay is connected.');
  printTable(
    ['ID', 'SESSION', 'BRANCH', 'MODE', 'STATE', 'FOR', 'STEP'],
    sessions.map(({ id, label, branch = '', mode = '', state, since, step, warning, undelivered }) => [
      shortId(id),
      label,
      branch,
      mode,
      state,
      duration(Date.now() - since),
      [step, warning, undelivered && `Your reply: ${undelivered}`].filter(Boolean).join('\n'),
    ]),
  );
}

function questionAsText({ text, options, isMultiple }: Question): string {
  const lines = options.map(
    ({ label, description }) => `  ${isMultiple ? '[ ]' : '( )'} ${label}${description ? `: ${description}` : ''}`,
  );
  return [text, ...lines].join('\n');
}

const questionsOf = (request: Request): string[] => offerOf(request, 'choose')?.questions.map(questionAsText) ?? [];

const risksOf = ({ risks }: Request): string[] => [...new Set(risks.map(({ reason }) => `⚠ ${reason}`))];

function whatIsAsked(request: Request): string {
  const { id, kind, summary, isCut } = request;
  const rest = `\`cay show ${shortId(id)}\` prints the rest`;
  if (kind === 'question') return questionsOf(request).join('\n');
  if (kind === 'plan') return `${oneLine(summary, 100)}\n(${rest})`;
  if (kind === 'reply') return tail(summary.replace(/\s+/g, ' '), 160);
  return isCut ? `${summary}\n(cut here; ${rest})` : summary;
}

export function listPending({ state }: Client, json: boolean): void {
  if (json) return printJson(state.requests);
  if (state.requests.length === 0) return print('Nothing is waiting.');
  printTable(
    ['ID', 'SESSION', 'FOR', 'TOOL', 'WHAT'],
    state.requests.map((request) => [
      shortId(request.id),
      asker(state, request),
      duration(Date.now() - request.createdAt),
      request.tool,
      [whatIsAsked(request), ...risksOf(request)].join('\n'),
    ]),
  );
}

const DIFF_SIGNS = { added: '+', removed: '-', context: ' ', gap: '…' };

function blockAsText(block: Block): string {
  switch (block.type) {
    case 'code':
    case 'markdown':
      return block.text;
    case 'warning':
      return `Note: ${block.text}`;
    case 'fields':
      return block.fields.map(({ name, value }) => `${name}: ${value.replaceAll('\n', '\n  ')}`).join('\n');
    case 'diff':
      return block.lines
        .flatMap(eachLine)
        .map(({ kind, number = '', text }) => `${String(number).padStart(5)} ${DIFF_SIGNS[kind]} ${text}`)
        .join('\n');
  }
}

export async function showRequest(client: Client, prefix: string, json: boolean): Promise<void> {
  const request = await client.call({ type: 'find', prefix });
  const body = await client.call({ type: 'body', id: request.id });
  if (json) return printJson({ ...request, body });
  print(
    [
      `${asker(client.state, request)}: ${request.title}`,
      ...body.map(blockAsText),
      ...risksOf(request),
      ...questionsOf(request),
      waysToAnswer(request).join('\n'),
    ].join('\n\n'),
  );
}

/** Prints the present state as changes, then each change as it comes, until the hub goes. */
export function watch(client: Client): Promise<never> {
  const { sessions, requests } = client.state;
  const present: Change[] = [
    ...sessions.map((session) => ({ type: 'session', session }) as const),
    ...requests.map((request) => ({ type: 'request', request }) as const),
  ];
  present.forEach(printJson);
  return new Promise((_, reject) => {
    client.subscribe((changes) => {
      changes.forEach(printJson);
      if (client.status.type === 'offline') reject(new Error(client.status.reason));
    });
  });
}
