/** What a client may ask of the hub. Every command is checked against these schemas at run time. */
import * as z from 'zod/mini';
import type { Block } from './body.ts';
import type { Connection, Request } from './model.ts';

const id = z.string().check(z.minLength(1), z.maxLength(100));
const path = z.string().check(z.minLength(1), z.maxLength(4096));
const personsText = z.string().check(z.maxLength(100_000));

const answer = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('allow') }),
  z.strictObject({ type: z.literal('deny'), message: z.optional(personsText) }),
  z.strictObject({ type: z.literal('terminal') }),
]);

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('answer'), id, answer }),
  z.object({ type: z.literal('select'), id }),
  z.object({ type: z.literal('find'), prefix: id }),
  z.object({ type: z.literal('body'), id }),
  z.object({ type: z.literal('presence'), canAnswer: z.boolean() }),
  z.object({ type: z.literal('previewConnect') }),
  z.object({ type: z.literal('connect'), settingsPath: z.optional(path), relayed: z.optional(z.boolean()) }),
  z.object({ type: z.literal('disconnect'), settingsPath: z.optional(path), only: z.optional(z.boolean()) }),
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
