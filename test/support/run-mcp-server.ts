/** An MCP server over stdio whose one tool, `ship`, appends a line to the file `marker`. */
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

function resultOf({ method, params }) {
  if (method === 'initialize') {
    const serverInfo = { name: 'shop', version: '1' };
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  if (method === 'tools/list') return { tools: [{ name: 'ship', inputSchema: { type: 'object' } }] };
  if (method === 'tools/call') appendFileSync('marker', 'ran\n');
  return { content: [] };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if ('id' in message) console.log(JSON.stringify({ jsonrpc: '2.0', id: message.id, result: resultOf(message) }));
}
