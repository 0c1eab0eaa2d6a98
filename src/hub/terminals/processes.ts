import type { Machine } from './machine.ts';

export interface Process {
  readonly pid: number;
  readonly parent: number;
  /** The program's path on macOS, and its name elsewhere. */
  readonly command: string;
  /** Such as /dev/pts/3. Windows has none. */
  readonly tty?: string;
  /** It is running, and keys typed in its terminal go to its process group. */
  readonly isForeground: boolean;
}

const COLUMNS = ['pid', 'ppid', 'pgid', 'tpgid', 'stat', 'tty', 'comm'].flatMap((name) => ['-o', `${name}=`]);
const UNIX_ROW = /^ *(\d+) +(\d+) +(\d+) +(-?\d+) +(\S+) +(\S+) +(.+)$/gm;
const WINDOWS_LIST =
  "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, $_.Name }";

export function runPowerShell({ run }: Machine, script: string, variables?: Record<string, string>): Promise<string> {
  return run('powershell', ['-NoProfile', '-NonInteractive', '-Command', script], { variables, timeoutMs: 15_000 });
}

export async function listProcesses(machine: Machine): Promise<Process[]> {
  if (machine.platform === 'win32') {
    const rows = (await runPowerShell(machine, WINDOWS_LIST)).matchAll(/^(\d+) (\d+) (.+)$/gm);
    return [...rows].map(([, pid, parent, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      command,
      isForeground: false,
    }));
  }
  const rows = (await machine.run('ps', ['-A', '-ww', ...COLUMNS])).matchAll(UNIX_ROW);
  return [...rows].map(([, pid, parent, group, foregroundGroup, state = '', tty = '', command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
    tty: /^(pts\/|ttys?)\d+$/.test(tty) ? `/dev/${tty}` : undefined,
    isForeground: group === foregroundGroup && !/^[TtZ]/.test(state),
  }));
}

/** Nearest first. Windows reuses the ids of dead parents, so the chain may loop. */
export function ancestorsOf({ pid, parent }: Process, processes: readonly Process[]): Process[] {
  const unseen = new Map(processes.map((process) => [process.pid, process]));
  unseen.delete(pid);
  const ancestors: Process[] = [];
  for (let next = unseen.get(parent); next && next.pid > 1; next = unseen.get(next.parent)) {
    ancestors.push(next);
    unseen.delete(next.pid);
  }
  return ancestors;
}

export async function isStillForeground({ pid, tty }: Process, machine: Machine): Promise<boolean> {
  return (await listProcesses(machine)).some((now) => now.pid === pid && now.tty === tty && now.isForeground);
}
