import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Resolves with the first truthy result of `check`. */
export async function until(check, what = String(check), timeoutMs = 30_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}
