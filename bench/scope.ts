/** The two things that test/support takes from vitest. Here a row stands where a test would. */

type Cleanup = () => unknown;

const cleanups: Cleanup[] = [];
const provided = new Map<string, string | undefined>();

export const provide = (name: string, value: string | undefined): void => void provided.set(name, value);

export function inject(name: string): string {
  const value = provided.get(name);
  if (!value) throw new Error(`There is no ${name} to measure with. It takes Linux and the programs of \`npm test\`.`);
  return value;
}

export const onTestFinished = (cleanup: Cleanup): void => void cleanups.push(cleanup);

/** Ends what was started, newest first, until only so many cleanups are left. */
export async function cleanUp(kept = 0): Promise<void> {
  while (cleanups.length > kept) await Promise.resolve().then(cleanups.pop()).catch(console.error);
}

/** Ends whatever `work` starts as soon as it is done. */
export async function scoped<Result>(work: () => Promise<Result>): Promise<Result> {
  const kept = cleanups.length;
  return work().finally(() => cleanUp(kept));
}
