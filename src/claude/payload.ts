/** The hook payload. Only the event's name and session are required: any other field that is amiss reads as absent. */

import * as z from 'zod/mini';
import { isObject, type JsonObject } from './json.ts';

export function lenient<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniCatch<z.ZodMiniOptional<Schema>> {
  return z.catch(z.optional(schema), undefined);
}

const name = z.string().check(z.minLength(1), z.maxLength(256));
const text = lenient(z.string());

const call = {
  tool_name: lenient(name),
  // Not copied key by key: a copy would drop a "__proto__" argument that the tool still receives.
  tool_input: lenient(z.custom<JsonObject>(isObject)),
  tool_use_id: lenient(name),
};

const payloadSchema = z.object({
  hook_event_name: name,
  session_id: name,
  cwd: lenient(z.string().check(z.maxLength(4096))),
  transcript_path: lenient(z.string().check(z.maxLength(4096))),
  permission_mode: lenient(name),
  agent_id: lenient(name),
  agent_type: lenient(name),
  ...call,
  tool_calls: lenient(z.array(z.object(call))),
  mcp_server: lenient(z.object({ name })),
  tool_response: lenient(z.custom<JsonObject>(isObject)),
  permission_suggestions: lenient(z.array(z.unknown())),
  last_assistant_message: text,
  prompt_id: lenient(name),
  prompt: text,
  message: text,
  notification_type: text,
  error: text,
  trigger: text,
  session_crons: lenient(z.array(z.unknown())),
  background_tasks: lenient(z.array(z.object({ id: text, type: text, status: text, agent_type: text }))),
});

export type Payload = z.infer<typeof payloadSchema>;

/** Its error never quotes the body, which may hold secrets. */
export function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new Error('the body is not valid JSON');
  }
}

/** Throws on anything that is not a hook event. */
export function parsePayload(body: string): Payload {
  const { data } = payloadSchema.safeParse(parseJson(body));
  if (!data) throw new Error('the body has no hook_event_name or no session_id');
  return data;
}

/** The session of a body that cannot be parsed, from its first bytes. */
export function guessSessionId(start: string): string | undefined {
  return /"session_id"\s*:\s*"([\w-]{1,256})"/.exec(start)?.[1];
}
