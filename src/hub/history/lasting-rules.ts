import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { hasRule, LOCAL_SETTINGS, withoutRule } from '../../claude/settings/lasting-rules.ts';
import type { Ask } from '../../core/events.ts';
import type { LastingRule } from '../../core/history.ts';
import { offerOf, type Scope } from '../../core/offers.ts';
import { errorMessage } from '../../core/text.ts';
import { backUp } from '../connect/backups.ts';
import { readSettingsText, reviseSettings } from '../connect/settings-file.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { withLock } from '../machine/files.ts';
import { findRepository, placeOfRepository } from '../machine/git.ts';
import { readStored, writeStored } from '../machine/stored.ts';

const rule = z.object({ id: z.string(), rule: z.string(), settingsPath: z.string(), addedAt: z.string() });
const FORMAT = { version: 1, schema: z.object({ rules: z.array(rule) }) };

/** Claude Code saves a rule just after the answer, and not at all if the terminal had answered first. */
const LOOKS = 20;
const LOOK_MS = 150;

const isSaved = ({ rule: text, settingsPath }: Pick<LastingRule, 'rule' | 'settingsPath'>): Promise<boolean> =>
  readSettingsText(settingsPath)
    .then((saved) => hasRule(saved, text))
    .catch(() => false);

/** Claude Code keeps a project's rules at its repository's root, or else where it was started. */
async function projectFiles(cwd: string): Promise<string[]> {
  const upward = (folder: string): string[] =>
    dirname(folder) === folder ? [folder] : [folder, ...upward(dirname(folder))];
  const root = await findRepository(cwd);
  const main = root && (await placeOfRepository(root)).root;
  return [...new Set([main, root, ...upward(cwd)])].flatMap((folder) => (folder ? join(folder, LOCAL_SETTINGS) : []));
}

/** rules.json: the rules that Always added, and in which files, so that each can be revoked. */
export class LastingRules {
  readonly #environment: Environment;
  readonly #path: string;
  readonly #warn: (message: string) => void;

  constructor(environment: Environment, warn: (message: string) => void) {
    this.#environment = environment;
    this.#path = pathsOf(environment).rules;
    this.#warn = warn;
  }

  async remember(ask: Ask, scope: Scope, cwd: string | undefined, configFolder: string | undefined): Promise<void> {
    if (scope === 'session') return;
    const userFile = configFolder ? join(configFolder, 'settings.json') : this.#environment.settingsPath;
    const paths = scope === 'everywhere' ? [userFile] : await projectFiles(cwd ?? this.#environment.home);
    const added = await Promise.all(
      (offerOf(ask, 'always')?.grants ?? []).map(({ what }) => this.#awaitSaved(what, paths)),
    );
    const isRepeat = (old: LastingRule): boolean =>
      added.flat().some((fresh) => fresh.rule === old.rule && fresh.settingsPath === old.settingsPath);
    await this.#change((rules) => [...rules.filter((old) => !isRepeat(old)), ...added.flat()]).catch((error) =>
      this.#warn(`The rule was added, but Cay could not note it: ${errorMessage(error)}`),
    );
  }

  /** Newest first, without any that have since been taken out of their file by hand. */
  async list(): Promise<LastingRule[]> {
    const rules = await this.#read();
    const areSaved = await Promise.all(rules.map(isSaved));
    return rules.filter((_, index) => areSaved[index]).reverse();
  }

  async revoke(id: string): Promise<void> {
    const doomed = (await this.#read()).find((each) => each.id === id);
    if (!doomed) throw new Error('No lasting rule has that id.');
    const { settingsPath } = doomed;
    await reviseSettings(settingsPath, async (before) => {
      if (before === undefined) return undefined;
      const prepare = (): Promise<void> =>
        backUp(pathsOf(this.#environment).backups, settingsPath, before).then(() => {});
      return { text: withoutRule(before, doomed.rule), prepare };
    });
    await this.#change((rules) => rules.filter((each) => each.id !== id));
  }

  async #awaitSaved(text: string, paths: readonly string[]): Promise<LastingRule[]> {
    for (let look = 0; look < LOOKS; look++) {
      await sleep(LOOK_MS, undefined, { ref: false });
      for (const settingsPath of paths) {
        const found = { rule: text, settingsPath };
        if (await isSaved(found))
          return [{ id: randomBytes(8).toString('hex'), ...found, addedAt: new Date().toISOString() }];
      }
    }
    return [];
  }

  async #read(): Promise<LastingRule[]> {
    return (await readStored(this.#path, FORMAT, this.#warn))?.rules ?? [];
  }

  #change(change: (rules: LastingRule[]) => LastingRule[]): Promise<void> {
    return withLock(this.#path, async () => writeStored(this.#path, FORMAT, { rules: change(await this.#read()) }));
  }
}
