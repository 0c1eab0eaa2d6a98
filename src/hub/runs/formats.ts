/** The files of the inbox. */
import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../../claude/json.ts';
import { OUTPUT_FORMATS } from '../../claude/run/arguments.ts';
import type { Format } from '../machine/stored.ts';

const id = z.string().check(z.regex(/^[\da-f]+$/));
const strings = z.readonly(z.array(z.string()));

const run = z.object({
  id,
  createdAt: z.number(),
  cwd: z.string(),
  rules: strings,
  /** The arguments that every start repeats. The prompt is not among them. */
  args: strings,
  settings: strings,
  output: z.object({ format: z.enum(OUTPUT_FORMATS), isVerbose: z.boolean(), hasHookEvents: z.boolean() }),
  /** All that is kept of the environment. */
  configFolder: z.optional(z.string()),
  detaches: z.boolean(),
  /** A leg is one `claude` process. Set while one is under way, and new for each. */
  leg: z.optional(id),
  /** The call at which the run last stopped. */
  stop: z.optional(z.object({ requestId: id, sessionId: z.string(), leg: id })),
  /** The calls that were denied in earlier legs, for the final result. */
  denials: z.readonly(z.array(z.unknown())),
});

const request = z.object({
  id,
  leg: id,
  createdAt: z.number(),
  sessionId: z.string(),
  callId: z.string(),
  cwd: z.string(),
  tool: z.string(),
  input: z.custom<JsonObject>(isObject),
  /** It was allowed before, and the run stopped before the call had ended. */
  mayHaveRun: z.boolean(),
});

const answer = z.object({ requestId: id, isAllowed: z.boolean(), message: z.optional(z.string()) });
const owner = z.object({ pids: z.array(z.int()) });

export type Run = z.infer<typeof run>;
export type DeferredCall = z.infer<typeof request>;
export type Decision = z.infer<typeof answer>;

export const RUN: Format<Run> = { version: 1, schema: run };
export const REQUEST: Format<DeferredCall> = { version: 1, schema: request };
export const ANSWER: Format<Decision> = { version: 1, schema: answer };
export const OWNER: Format<z.infer<typeof owner>> = { version: 1, schema: owner };
