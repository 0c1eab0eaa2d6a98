import { baseName } from '../../../core/text.ts';
import type { App, Whereabouts } from '../host.ts';
import type { Machine } from '../machine.ts';
import { listProcesses, type Process } from '../processes.ts';
import { appNameOf, isTerminalProgram } from './names.ts';

/** xdotool fails when it finds nothing. */
const ask = async ({ run }: Machine, ...args: string[]): Promise<string> =>
  (await run('xdotool', args).catch(() => '')).trim();

/** A program also has hidden windows. Those that a person can see are on a desktop, even when minimised. */
async function windowsOf({ pid }: Process, machine: Machine): Promise<string[]> {
  const ids = (await ask(machine, 'search', '--pid', String(pid))).match(/\d+/g) ?? [];
  const desktops = await Promise.all(ids.map((id) => ask(machine, 'get_desktop_for_window', id)));
  return ids.filter((_, index) => desktops[index]);
}

function appOf(owner: Process, { process, variables, cwd, machine }: Whereabouts): App {
  const name = appNameOf(owner.command) ?? owner.command;
  return {
    name,
    async raise({ id = variables.WINDOWID, title = cwd && baseName(cwd) } = {}) {
      const windows = await windowsOf(owner, machine);
      const byTitle = async (): Promise<string | undefined> => {
        const titles = await Promise.all(windows.map((window) => ask(machine, 'getwindowname', window)));
        return windows.find((_, index) => title && titles[index]?.includes(title));
      };
      const target = windows.find((window) => window === id) ?? (await byTitle()) ?? windows[0];
      if (!target) throw new Error(`The ${name} window of this session has closed.`);
      await machine.run('xdotool', ['windowactivate', target]);
    },
    isActive: async () => (await ask(machine, 'getactivewindow', 'getwindowpid')) === String(owner.pid),
    async hasOnePane() {
      if (!isTerminalProgram(owner.command)) return false;
      const panes = (await listProcesses(machine)).filter(
        ({ parent, tty }) => parent === owner.pid && tty && tty !== owner.tty,
      );
      return panes.length > 0 && panes.every(({ tty }) => tty === process.tty);
    },
  };
}

/** The nearest ancestor that has a window. Shells share the session's tty, and have none. */
export async function findX11App(whereabouts: Whereabouts): Promise<App | undefined> {
  const { process, ancestors, machine } = whereabouts;
  for (const ancestor of ancestors.filter(({ tty }) => !tty || tty !== process.tty)) {
    if ((await windowsOf(ancestor, machine)).length > 0) return appOf(ancestor, whereabouts);
  }
  return undefined;
}
