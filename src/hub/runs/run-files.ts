import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ifMissing, makePrivateFolder, writeWhole } from '../machine/files.ts';
import { type Format, readStored, writeStored } from '../machine/stored.ts';
import { createOnce } from './create-once.ts';
import { ANSWER, type Decision, type DeferredCall, REQUEST, RUN, type Run } from './formats.ts';

export class RunGone extends Error {
  constructor(id: string) {
    super(`Run ${id} was cancelled, or has ended elsewhere.`);
  }
}

/** A leg's id is random, so this is too. Two rules that match one call come to the same request. */
export const requestIdOf = (leg: string, callId: string): string =>
  createHash('sha256').update(leg).update(callId).digest('hex').slice(0, 24);

/**
 * One run's part of the inbox: `<id>.json`, which only its runner writes, and the folder `<id>`, where the gate puts
 * requests and the hub puts answers. They meet nowhere else, so none of them needs another to be alive.
 */
export class RunFiles {
  readonly id: string;
  readonly folder: string;
  readonly #warn: (message: string) => void;

  constructor(inboxFolder: string, id: string, warn: (message: string) => void) {
    this.id = id;
    this.folder = join(inboxFolder, id);
    this.#warn = warn;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  get exists(): boolean {
    return existsSync(this.folder);
  }

  create(): Promise<void> {
    return makePrivateFolder(this.folder);
  }

  read(): Promise<Run | undefined> {
    return readStored(`${this.folder}.json`, RUN, this.#warn);
  }

  async save(run: Run): Promise<void> {
    await writeStored(`${this.folder}.json`, RUN, run);
    if (this.exists) return;
    await this.remove();
    throw new RunGone(this.id);
  }

  /** The folder goes first, so that a `save` at the same moment cannot bring the run back. */
  async remove(): Promise<void> {
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
    await rm(`${this.folder}.json`, { force: true });
  }

  readOwn<Value>(name: string, format: Format<Value>): Promise<Value | undefined> {
    return readStored(this.path(name), format, this.#warn);
  }

  addRequest(request: DeferredCall): void {
    this.#add(`${request.id}.request`, REQUEST, request);
  }

  request(id: string): Promise<DeferredCall | undefined> {
    return this.readOwn(`${id}.request`, REQUEST);
  }

  withdraw(id: string): Promise<void> {
    return rm(this.path(`${id}.request`), { force: true });
  }

  async lastRequestOf(leg: string): Promise<DeferredCall | undefined> {
    const names = (await this.#names()).filter((name) => name.endsWith('.request'));
    const requests = await Promise.all(names.map((name) => this.readOwn(name, REQUEST)));
    return requests
      .filter((request) => request?.leg === leg)
      .sort((a, b) => Number(a?.createdAt) - Number(b?.createdAt))
      .at(-1);
  }

  isOpen(id: string): boolean {
    return existsSync(this.path(`${id}.request`)) && !existsSync(this.path(`${id}.answer`));
  }

  addAnswer(decision: Decision): void {
    if (!this.exists) throw new RunGone(this.id);
    if (!this.#add(`${decision.requestId}.answer`, ANSWER, decision))
      throw new Error('That request was already answered.');
  }

  async answer(id: string): Promise<Decision | undefined> {
    const decision = await this.readOwn(`${id}.answer`, ANSWER);
    return decision?.requestId === id ? decision : undefined;
  }

  /** True once for each `use` of an answer, whichever process asks. */
  spend(id: string, use: string): boolean {
    return createOnce(this.path(`${id}.spent-${use}`), '');
  }

  async isSpent(id: string): Promise<boolean> {
    return (await this.#names()).some((name) => name.startsWith(`${id}.spent-`));
  }

  /** Keeps what was to be told to the model after its call had been deferred. */
  keepNews(leg: string, text: string): Promise<void> {
    return writeWhole(this.path(`${leg}-${randomUUID()}.news`), text);
  }

  async newsOf(leg: string): Promise<string> {
    const names = (await this.#names()).filter((name) => name.startsWith(leg) && name.endsWith('.news'));
    return (await Promise.all(names.map((name) => readFile(this.path(name), 'utf8')))).join('\n');
  }

  async #names(): Promise<string[]> {
    return (await readdir(this.folder).catch(ifMissing)) ?? [];
  }

  #add<Value>(name: string, { version }: Format<Value>, value: Value): boolean {
    return createOnce(this.path(name), `${JSON.stringify({ version, ...value })}\n`);
  }
}
