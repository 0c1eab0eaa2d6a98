import * as z from 'zod/mini';
import type { Adapter } from '../host.ts';
import { rawKeyboard } from '../raw-keyboard.ts';

const paneSchema = z.object({ pane_id: z.int(), tty_name: z.nullish(z.string()), title: z.string() });
const clientsSchema = z.array(z.object({ focused_pane_id: z.nullish(z.int()) }));

export const wezterm: Adapter = async (surroundings) => {
  const { process, variables, machine, app } = surroundings;
  const { WEZTERM_PANE: id, WEZTERM_UNIX_SOCKET } = variables;
  if (!id || !WEZTERM_UNIX_SOCKET) return undefined;
  const call = (args: string[], input?: string): Promise<string> =>
    machine.run('wezterm', ['cli', '--no-auto-start', ...args], { input, variables: { WEZTERM_UNIX_SOCKET } });
  const list = async (command: string): Promise<unknown> => JSON.parse(await call([command, '--format', 'json']));
  const findPane = async (): Promise<z.infer<typeof paneSchema> | undefined> =>
    z
      .array(paneSchema)
      .parse(await list('list'))
      .find(({ pane_id }) => String(pane_id) === id);

  const pane = await findPane();
  // Windows has no tty to prove whose pane it is, so nothing is typed there.
  const isProven = process.tty !== undefined && pane?.tty_name === process.tty;
  if (!pane || !(isProven || (machine.platform === 'win32' && app?.name === 'WezTerm'))) return undefined;
  const target = ['--pane-id', id];
  const keyboard = rawKeyboard(
    surroundings,
    () => call(['get-text', ...target, '--escapes']),
    (bytes) => call(['send-text', ...target, '--no-paste'], bytes),
  );

  return {
    name: 'WezTerm',
    async jump() {
      await call(['activate-pane', ...target]);
      await app?.raise({ title: (await findPane())?.title });
    },
    async isInFront() {
      if (!(await app?.isActive())) return false;
      const clients = clientsSchema.parse(await list('list-clients'));
      return clients.length === 1 && clients[0]?.focused_pane_id === pane.pane_id;
    },
    keyboard: isProven ? keyboard : undefined,
  };
};
