/**
 * A scripted stand-in for the Anthropic Messages API. A prompt holding [[name]] picks that script (the newest marker
 * wins, so a subagent's prompt can pick its own), and the assistant messages since then pick the step. A step is
 * text, a tool call, an array of those, an API error ({ status, type }), or a function that returns one.
 */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const tool = (name, input) => ({ type: 'tool_use', name, input });
export const bash = (command, extra = {}) => tool('Bash', { command, description: 'Run a command', ...extra });

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 24)}`;
const textOf = ({ content }) =>
  typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('\n');

function pickStep(scripts, { messages, tools }) {
  if (!tools?.length) return 'ok'; // side requests, such as for a title, offer no tools
  let index = 0;
  for (const message of messages.toReversed()) {
    if (message.role === 'assistant') index++;
    else {
      const name = [...textOf(message).matchAll(/\[\[([\w-]+)\]\]/g)].at(-1)?.[1];
      if (name in scripts) return scripts[name][index] ?? 'Done.';
    }
  }
  return 'Done.';
}

function sendJson(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendMessage(response, { model, stream }, step) {
  const content = [step]
    .flat()
    .map((block) => (typeof block === 'string' ? { type: 'text', text: block } : { id: newId('toolu'), ...block }));
  const stop_reason = content.some((block) => block.type === 'tool_use') ? 'tool_use' : 'end_turn';
  const usage = { input_tokens: 120_000, output_tokens: 40 };
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, stop_sequence: null, usage };
  if (!stream) return sendJson(response, 200, { ...message, content, stop_reason });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const emit = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  emit('message_start', { message: { ...message, content: [], stop_reason: null } });
  content.forEach((block, index) => {
    const isText = block.type === 'text';
    emit('content_block_start', {
      index,
      content_block: isText ? { type: 'text', text: '' } : { ...block, input: {} },
    });
    const delta = isText
      ? { type: 'text_delta', text: block.text }
      : { type: 'input_json_delta', partial_json: JSON.stringify(block.input) };
    emit('content_block_delta', { index, delta });
    emit('content_block_stop', { index });
  });
  emit('message_delta', { delta: { stop_reason, stop_sequence: null }, usage });
  emit('message_stop', {});
  response.end();
}

export async function startMockApi(scripts = {}) {
  const requests = [];
  async function respond(request, response) {
    const raw = await text(request).catch(() => '');
    const path = request.url.split('?')[0];
    if (path.endsWith('/count_tokens')) return sendJson(response, 200, { input_tokens: 1200 });
    if (path !== '/v1/messages' || !raw) return sendJson(response, 404, {});
    const body = JSON.parse(raw);
    if (body.tools?.length) requests.push(body);
    const picked = pickStep(scripts, body);
    const step = typeof picked === 'function' ? await picked(body) : picked;
    if (step.status)
      return sendJson(response, step.status, { type: 'error', error: { type: step.type, message: 'Mock error' } });
    return sendMessage(response, body, step);
  }
  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    scripts,
    /** Every request that the model got, side requests aside. */
    requests,
    /** The conversation in the newest of them, as JSON text. */
    lastSent: () => JSON.stringify(requests.at(-1)?.messages ?? []),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
