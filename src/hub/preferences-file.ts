import type { Clock, Undo } from '../core/clock.ts';
import { defaultPreferences, FOREVER, type Preferences } from '../core/preferences.ts';
import { type PreferenceChanges, preferenceChanges } from '../core/preferences-schema.ts';
import type { Store } from '../core/store/store.ts';
import { type Environment, pathsOf } from './machine/environment.ts';
import { readStored, writeStored } from './machine/stored.ts';

const FORMAT = { version: 1, schema: preferenceChanges };
/** Timers stand still while the machine sleeps, so the end of Do Not Disturb is looked for on the wall clock. */
const QUIET_CHECK_MS = 10_000;

async function readChanges(environment: Environment, warn: (message: string) => void): Promise<PreferenceChanges> {
  return (await readStored(pathsOf(environment).preferences, FORMAT, warn)) ?? {};
}

const withDefaults = ({ platform }: Environment, changes: PreferenceChanges): Preferences => ({
  ...defaultPreferences(platform === 'darwin'),
  ...changes,
});

export async function readPreferences(environment: Environment, warn: (message: string) => void): Promise<Preferences> {
  return withDefaults(environment, await readChanges(environment, warn));
}

/** preferences.json, kept in step with the store. */
export class PreferencesFile {
  readonly #environment: Environment;
  readonly #store: Store;
  readonly #clock: Clock;
  #changes: PreferenceChanges = {};
  #stopTimer: Undo | undefined;

  constructor(environment: Environment, store: Store, clock: Clock) {
    this.#environment = environment;
    this.#store = store;
    this.#clock = clock;
  }

  async load(warn: (message: string) => void): Promise<void> {
    this.#apply(await readChanges(this.#environment, warn));
  }

  change(changes: PreferenceChanges): Promise<void> {
    this.#apply(changes);
    return writeStored(pathsOf(this.#environment).preferences, FORMAT, this.#changes);
  }

  #apply(changes: PreferenceChanges): void {
    this.#changes = { ...this.#changes, ...changes };
    this.#store.share({ preferences: withDefaults(this.#environment, this.#changes) });
    this.#watchQuiet();
  }

  #watchQuiet(): void {
    this.#stopTimer?.();
    const { quietUntil } = this.#changes;
    if (!quietUntil || quietUntil === FOREVER) return;
    const left = quietUntil - this.#clock.now();
    if (left <= 0) return this.#apply({ quietUntil: null });
    this.#stopTimer = this.#clock.after(Math.min(left, QUIET_CHECK_MS), () => this.#watchQuiet());
  }
}
