import type { Client } from '../core/client.ts';
import type { Environment } from '../hub/machine/environment.ts';
import { dial, HubNotRunning } from '../link/dial.ts';

export async function withHub<Result>(
  environment: Environment,
  work: (client: Client) => Result | Promise<Result>,
): Promise<Result> {
  const link = await dial(environment);
  try {
    return await work(link.client);
  } finally {
    link.close();
  }
}

/** For `.catch`: no hub is an ordinary answer, and anything else is still an error. */
export function ifNoHub(error: unknown): undefined {
  if (error instanceof HubNotRunning) return undefined;
  throw error;
}
