/** Connecting, disconnecting and parking from a process that is not the hub. Each does nothing if a hub is running. */

import type { ConnectResult } from '../../core/commands.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { isListening } from '../server/is-listening.ts';
import { Connector } from './connector.ts';
import type { Records } from './records.ts';
import { breakLocksOfDeadHub } from './stale-locks.ts';

function unlessHubRuns<Result>(
  environment: Environment,
  work: (connector: Connector, records: Records) => Promise<Result>,
): Promise<Result | undefined> {
  const connector = new Connector(environment, console.error);
  return connector.exclusively(async (records) =>
    (await isListening(pathsOf(environment).socket)) ? undefined : work(connector, records),
  );
}

export function connectWithoutHub(
  environment: Environment,
  settingsPath: string,
  relayed: boolean | undefined,
): Promise<ConnectResult | undefined> {
  return unlessHubRuns(environment, (connector, records) =>
    connector.connect(records, undefined, settingsPath, relayed),
  );
}

export function disconnectWithoutHub(
  environment: Environment,
  settingsPath: string,
  only: boolean,
): Promise<string[] | undefined> {
  return unlessHubRuns(environment, async (connector, records) => {
    const changed = await connector.disconnect(records, settingsPath, only);
    if (records.files.length === 0) await connector.revoke();
    return changed;
  });
}

/** Resolves with whether there was no hub, so that the hooks were parked. */
export async function parkWithoutHub(environment: Environment): Promise<boolean> {
  await breakLocksOfDeadHub(environment);
  return (
    (await unlessHubRuns(environment, (connector, records) => connector.rewire(records, undefined, 'park'))) !==
    undefined
  );
}
