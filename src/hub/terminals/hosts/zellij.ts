import { baseName } from '../../../core/text.ts';
import type { Adapter, Terminal } from '../host.ts';
import type { Machine } from '../machine.ts';
import { listProcesses, type Process } from '../processes.ts';

const isZellij = ({ command }: Process): boolean => baseName(command) === 'zellij';

/** Zellij does not tell its clients' process ids. It is the only client, or the one that names the session. */
async function findClient(session: string, machine: Machine): Promise<Process | undefined> {
  const clients = (await listProcesses(machine)).filter((process) => isZellij(process) && process.isForeground);
  if (clients.length === 1) return clients[0];
  for (const client of clients) {
    const commandLine = await machine.run('ps', ['-ww', '-o', 'args=', '-p', String(client.pid)]).catch(() => '');
    if (`${commandLine.trim()} `.includes(` ${session} `)) return client;
  }
  return undefined;
}

export const zellij: Adapter = ({ process, ancestors, variables, machine, terminalOf }) => {
  const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: id } = variables;
  const server = ancestors.find(({ tty }) => tty !== process.tty);
  if (!session || !id || !server || !isZellij(server)) return undefined;
  const pane = `terminal_${id}`;
  const act = (...args: string[]): Promise<string> => machine.run('zellij', ['--session', session, 'action', ...args]);
  const focusedPanes = async (): Promise<string[]> =>
    (await act('list-clients')).match(/(?<=^\d+ +)(?:terminal|plugin)_\d+/gm) ?? [];
  const terminalAround = async (): Promise<Terminal | undefined> => {
    const client = await findClient(session, machine);
    return client && terminalOf(client.pid);
  };

  return {
    name: 'Zellij',
    async jump() {
      if ((await focusedPanes()).length === 0) {
        throw new Error(`No terminal shows the Zellij session "${session}". Attach to it with zellij attach.`);
      }
      // Zellij 0.43 lacks this action, and the terminal around it is still worth raising.
      await act('focus-pane-id', pane).catch(() => {});
      const terminal = await terminalAround();
      if (terminal) await terminal.jump();
      else if (!(await focusedPanes()).includes(pane)) {
        throw new Error(`Cay cannot reach this pane. Look for the Zellij session "${session}".`);
      }
    },
    isInFront: async () =>
      (await focusedPanes()).join() === pane && (await (await terminalAround())?.isInFront()) === true,
  };
};
