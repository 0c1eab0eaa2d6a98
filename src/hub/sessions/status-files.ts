import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseStatus, type SessionStatus, STATUS_FOLDER } from '../../claude/status-file.ts';
import { errorCode } from '../machine/files.ts';

export function isAlive(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Undefined when the file is missing, half written or in a form that Cay does not know. */
export function readStatus(configFolder: string, pid: number): Promise<SessionStatus | undefined> {
  return readFile(join(configFolder, STATUS_FOLDER, `${pid}.json`), 'utf8')
    .then(parseStatus)
    .catch(() => undefined);
}

/** Only of processes that are alive here: a killed session leaves its file, and a container's pids are not ours. */
export async function readLiveStatuses(configFolder: string): Promise<SessionStatus[]> {
  const names = await readdir(join(configFolder, STATUS_FOLDER)).catch(() => []);
  const pids = names.map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1])).filter(isAlive);
  const statuses = await Promise.all(pids.map((pid) => readStatus(configFolder, pid)));
  return statuses.filter((status) => status !== undefined);
}
