import { randomUUID } from 'node:crypto';
import type { Adapter, Keyboard, Whereabouts } from '../host.ts';
import { isStillForeground } from '../processes.ts';

type Call = (args: readonly string[], input?: string) => Promise<string>;

interface Client {
  readonly pid: number;
  readonly tty: string;
  readonly session: string;
  readonly pane: string;
}

const CLIENT_FORMAT = '#{client_activity} #{client_pid} #{client_tty} #{session_id} #{pane_id}';

/** The most recently used first. */
async function listClients(call: Call): Promise<Client[]> {
  const rows = (await call(['list-clients', '-F', CLIENT_FORMAT])).matchAll(/^(\d+) (\d+) (\/\S+) (\S+) (\S+)$/gm);
  return [...rows]
    .sort((a, b) => Number(b[1]) - Number(a[1]))
    .map(([, , pid, tty = '', session = '', pane = '']) => ({ pid: Number(pid), tty, session, pane }));
}

const describe = async (call: Call, pane: string, format: string): Promise<string> =>
  (await call(['display-message', '-p', '-t', pane, format])).trim();

function keyboardOf(call: Call, pane: string, { process, machine }: Whereabouts): Keyboard {
  // Through a buffer, because send-keys types into every pane of a window whose panes are synchronised.
  const write = async (text: string, ...flags: string[]): Promise<void> => {
    const buffer = ['-b', `cay-${randomUUID()}`];
    await call(['load-buffer', ...buffer, '-', ';', 'paste-buffer', '-d', ...flags, ...buffer, '-t', pane], text);
  };
  return {
    reachesSession: async () =>
      (await isStillForeground(process, machine)) &&
      (await describe(call, pane, '#{pane_tty} #{pane_in_mode} #{pane_input_off}')) === `${process.tty} 0 0`,
    readScreen: () => call(['capture-pane', '-p', '-e', '-t', pane]),
    async paste(pieces) {
      for (const piece of pieces) await write(piece, '-p', '-r');
    },
    // Without -r, tmux turns it into a carriage return.
    pressEnter: () => write('\n'),
  };
}

export const tmux: Adapter = async (surroundings) => {
  const { process, variables, machine, terminalOf } = surroundings;
  const socket = variables.TMUX?.split(',').slice(0, -2).join(',');
  const pane = variables.TMUX_PANE;
  if (!socket || !pane) return undefined;
  const call: Call = (args, input) => machine.run('tmux', ['-u', '-S', socket, ...args], { input });
  if ((await describe(call, pane, '#{pane_tty}')) !== process.tty) return undefined;

  return {
    name: 'tmux',
    async jump() {
      await call(['select-window', '-t', pane, ';', 'select-pane', '-t', pane]);
      const session = await describe(call, pane, '#{session_id}');
      const clients = await listClients(call);
      const client = clients.find((attached) => attached.session === session) ?? clients[0];
      if (!client) {
        const name = await describe(call, pane, '#{session_name}');
        throw new Error(`No terminal shows the tmux session "${name}". Attach to it with tmux attach.`);
      }
      if (client.session !== session) await call(['switch-client', '-c', client.tty, '-t', pane]);
      await (await terminalOf(client.pid))?.jump();
    },
    async isInFront() {
      // In copy mode the person is reading something else.
      if ((await describe(call, pane, '#{pane_in_mode}')) !== '0') return false;
      for (const client of await listClients(call)) {
        if (client.pane === pane && (await (await terminalOf(client.pid))?.isInFront())) return true;
      }
      return false;
    },
    keyboard: keyboardOf(call, pane, surroundings),
  };
};
