/** What a client may ask of the hub. Every command is checked against these schemas at run time. */

import * as z from 'zod/mini';
import type { SessionDetail } from './activity.ts';
import type { Block } from './body.ts';
import type { Check } from './doctor.ts';
import type { HistoryEntry, LastingRule } from './history.ts';
import type { Connection, ReplyRoute, Request } from './model.ts';
import { SCOPES } from './offers.ts';
import { preferenceChanges } from './preferences-schema.ts';
import type { Risk } from './risk/risk.ts';

const id = z.string().check(z.minLength(1), z.maxLength(100));
const path = z.string().check(z.minLength(1), z.maxLength(4096));
const sessionId = z.string().check(z.maxLength(256));
const index = z.int().check(z.gte(0));
/** A reply of this length was seen to reach the model whole. */
const personsText = z.string().check(z.maxLength(30_000, 'it is longer than 30,000 characters'));

const answer = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('allow') }),
  z.strictObject({ type: z.literal('always'), scope: z.enum(SCOPES) }),
  z.strictObject({ type: z.literal('edit'), command: personsText }),
  z.strictObject({ type: z.literal('approve'), mode: id }),
  z.strictObject({ type: z.literal('deny'), message: z.optional(personsText), stop: z.optional(z.boolean()) }),
  z.strictObject({ type: z.literal('choose'), answers: z.array(z.array(personsText)) }),
  z.strictObject({ type: z.literal('reply'), text: personsText }),
  z.strictObject({ type: z.literal('terminal') }),
]);

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), id, answer, acceptsRisks: z.optional(z.boolean()) }),
  z.object({ type: z.literal('select'), id }),
  z.object({ type: z.literal('pin'), id: z.nullable(id) }),
  z.object({ type: z.literal('pick'), id, question: index, option: z.optional(index) }),
  z.object({ type: z.literal('detail'), sessionId }),
  z.object({ type: z.literal('seen'), sessionId }),
  z.object({ type: z.literal('stop'), sessionId }),
  z.object({ type: z.literal('focus'), sessionId }),
  z.object({ type: z.literal('route'), id }),
  z.object({ type: z.literal('assess'), id, command: personsText }),
  z.object({
    type: z.literal('history'),
    search: z.string().check(z.maxLength(1000)),
    limit: index.check(z.lte(1000)),
  }),
  z.object({ type: z.literal('clearHistory') }),
  z.object({ type: z.literal('rules') }),
  z.object({ type: z.literal('revoke'), id }),
  z.object({ type: z.literal('prefer'), changes: preferenceChanges }),
  /** A line for the hub's log. */
  z.object({ type: z.literal('note'), id: z.optional(id), text: z.string().check(z.maxLength(300)) }),
  z.object({ type: z.literal('find'), prefix: id }),
  z.object({ type: z.literal('body'), id }),
  z.object({ type: z.literal('presence'), canAnswer: z.boolean() }),
  z.object({ type: z.literal('previewConnect') }),
  z.object({ type: z.literal('connect'), settingsPath: z.optional(path), relayed: z.optional(z.boolean()) }),
  z.object({ type: z.literal('disconnect'), settingsPath: z.optional(path), only: z.optional(z.boolean()) }),
  z.object({ type: z.literal('doctor'), settingsPath: z.optional(path), project: z.optional(path) }),
  z.object({ type: z.literal('show') }),
]);

export type Answer = z.infer<typeof answer>;
export type Command = z.infer<typeof commandSchema>;

export interface ConnectPreview {
  readonly settingsPath: string;
  readonly events: readonly string[];
  /** The JSON that Connect would add, with the token masked. */
  readonly addition: string;
}

export interface ConnectResult extends Connection {
  readonly changed: boolean;
  readonly backupPath?: string;
}

interface Results {
  /** `note` says how the answer was changed on its way. */
  answer: { readonly note?: string };
  detail: SessionDetail;
  doctor: readonly Check[];
  route: ReplyRoute;
  /** The risks of a request's command as edited. */
  assess: readonly Risk[];
  history: readonly HistoryEntry[];
  rules: readonly LastingRule[];
  find: Request;
  body: readonly Block[];
  previewConnect: ConnectPreview;
  connect: ConnectResult;
  /** The files that were changed. */
  disconnect: readonly string[];
  /** `isShown` is false for a hub with no desktop. The link opens the island in a browser, once. */
  show: { readonly isShown: boolean; readonly link: string };
}

export type Result<Type extends Command['type']> = Type extends keyof Results ? Results[Type] : void;
