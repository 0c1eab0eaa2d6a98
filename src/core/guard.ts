/** Guard levels: what Cay asks about beyond what the agent would. */

export const GUARD_LEVELS = ['follow', 'risky', 'everything'] as const;
export type GuardLevel = (typeof GUARD_LEVELS)[number];

export const GUARD_WORDS: Record<GuardLevel, { readonly name: string; readonly asks: string }> = {
  follow: { name: 'Follow', asks: 'only what Claude Code asks' },
  risky: { name: 'Risky', asks: 'also flagged calls' },
  everything: { name: 'Everything', asks: 'also every call that is not read-only' },
};

export interface Guards {
  readonly all: GuardLevel;
  /** By folder. The innermost that holds a session wins. */
  readonly projects: Readonly<Record<string, GuardLevel>>;
}

interface Placed {
  readonly cwd?: string;
  readonly root?: string;
  readonly startedIn?: string;
}

const isWithin = (path: string | undefined, folder: string): boolean =>
  path !== undefined &&
  path.startsWith(folder) &&
  (path.length === folder.length || /[\\/]/.test(path.charAt(folder.length)));

/** The folder whose own level applies to a session, if any does. A session that has moved keeps the strictest. */
export function guardedFolder({ projects }: Guards, { cwd, root, startedIn }: Placed): string | undefined {
  const innermostFirst = Object.keys(projects).sort((a, b) => b.length - a.length);
  const holding = (path: string | undefined): string[] =>
    innermostFirst.filter((folder) => isWithin(path, folder)).slice(0, 1);
  const strictness = (folder: string): number => GUARD_LEVELS.indexOf(projects[folder] ?? 'follow');
  const own = [...holding(cwd), ...holding(startedIn)].sort((a, b) => strictness(b) - strictness(a));
  return own[0] ?? holding(root)[0];
}

export const guardFor = (guards: Guards, session: Placed): GuardLevel =>
  guards.projects[guardedFolder(guards, session) ?? ''] ?? guards.all;

/** Sets the level for all sessions, or for a folder. With no level, the folder goes back to the level for all. */
export function withGuard(guards: Guards, level: GuardLevel | undefined, folder: string | undefined): Guards {
  if (folder === undefined) return { ...guards, all: level ?? 'follow' };
  const { [folder]: _, ...others } = guards.projects;
  return { ...guards, projects: level ? { ...others, [folder]: level } : others };
}
