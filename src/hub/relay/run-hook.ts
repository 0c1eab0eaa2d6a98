import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import * as z from 'zod/mini';
import type { JsonObject } from '../../claude/json.ts';
import { FORWARDED } from '../../claude/settings/entries.ts';
import { responseTo } from '../../link/response.ts';

const hookSchema = z.union([
  z.object({ url: z.string().check(z.startsWith('http://127.0.0.1:')), headers: z.record(z.string(), z.string()) }),
  z.object({ command: z.string(), args: z.optional(z.array(z.string())) }),
]);

/** Runs an installed hook as a session in a terminal would, and resolves with what it answered. */
export async function runHook(entry: JsonObject, payload: string, signal?: AbortSignal): Promise<string> {
  const hook = hookSchema.parse(entry);
  const { header, variable } = FORWARDED.entrypoint;
  if ('command' in hook) {
    const options = { shell: !hook.args, windowsHide: true, signal, env: { ...process.env, [variable]: 'cli' } };
    const child = spawn(hook.command, hook.args ?? [], options);
    child.stdin.on('error', () => {}).end(payload);
    const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
    return output;
  }
  const headers = { ...hook.headers, [header]: 'cli', 'content-type': 'application/json' };
  const response = await responseTo(request(hook.url, { method: 'POST', headers, agent: false, signal }), payload);
  if (response.statusCode !== 200) throw new Error(`the hub answered ${response.statusCode}`);
  return text(response);
}
