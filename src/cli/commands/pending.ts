/** `cay pending` and `cay show`: requests as text. */
import { type Block, eachLine } from '../../core/body.ts';
import type { Client } from '../../core/client.ts';
import type { State } from '../../core/contract.ts';
import type { Request } from '../../core/model.ts';
import { offerOf, type Question } from '../../core/offers.ts';
import { reasonsOf } from '../../core/risk/risk.ts';
import { duration, oneLine, shortId, tail } from '../../core/text.ts';
import { waysToAnswer } from '../answer-words.ts';
import { print, printJson, printTable } from '../output.ts';

const labelOf = ({ sessions }: State, sessionId: string): string =>
  sessions.find(({ id }) => id === sessionId)?.label ?? '';

function asker(state: State, { sessionId, subagent }: Request): string {
  return labelOf(state, sessionId) + (subagent ? ` (${subagent})` : '');
}

function questionAsText({ text, options, isMultiple }: Question): string {
  const lines = options.map(
    ({ label, description }) => `  ${isMultiple ? '[ ]' : '( )'} ${label}${description ? `: ${description}` : ''}`,
  );
  return [text, ...lines].join('\n');
}

const questionsOf = (request: Request): string[] => offerOf(request, 'choose')?.questions.map(questionAsText) ?? [];

const risksOf = ({ risks }: Request): string[] => reasonsOf(risks).map((reason) => `⚠ ${reason}`);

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
