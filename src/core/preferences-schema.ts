import * as z from 'zod/mini';
import { GUARD_LEVELS } from './guard.ts';
import { HOTKEY_ACTIONS } from './preferences.ts';

const short = z.string().check(z.maxLength(300));

/** Any of the preferences: a change to them, or the stored file, which holds only what the user has changed. */
export const preferenceChanges = z.partial(
  z.object({
    sounds: z.boolean(),
    quietUntil: z.nullable(z.number()),
    mutedProjects: z.array(short).check(z.maxLength(1000)),
    hotkeys: z.record(z.enum(HOTKEY_ACTIONS), short),
    startAtLogin: z.boolean(),
    display: short,
    position: z.number().check(z.gte(-100), z.lte(100)),
    hideWhenIdle: z.boolean(),
    hideFromScreenSharing: z.boolean(),
    passStatusLine: z.boolean(),
    typeReplies: z.boolean(),
    guards: z.object({
      all: z.enum(GUARD_LEVELS),
      projects: z.record(z.string().check(z.minLength(1)), z.enum(GUARD_LEVELS)),
    }),
    historyDays: z.int().check(z.gte(0), z.lte(36_500)),
  }),
);

export type PreferenceChanges = z.infer<typeof preferenceChanges>;
