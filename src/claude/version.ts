/** The oldest Claude Code that Cay is tested against. */
export const OLDEST_TESTED = '2.1.281';
/** The version that Cay's tests are pinned to. */
export const NEWEST_TESTED = '2.1.358';

export function parseVersion(text: string): string | undefined {
  return /\b\d+\.\d+\.\d+\b/.exec(text)?.[0];
}

export function compareVersions(a: string, b: string): number {
  const right = b.split('.').map(Number);
  return a.split('.').reduce((order, part, index) => order || Number(part) - (right[index] ?? 0), 0);
}

/** An unknown version is at least nothing. */
export function isAtLeast(version: string | undefined, oldest: string): boolean {
  return version !== undefined && compareVersions(version, oldest) >= 0;
}
