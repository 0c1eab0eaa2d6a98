/** kitty's remote control, which answers only when `allow_remote_control` and `listen_on` are set. */
import * as z from 'zod/mini';
import type { Adapter } from '../host.ts';
import { rawKeyboard } from '../raw-keyboard.ts';

const paneSchema = z.object({ id: z.int(), pid: z.int(), is_focused: z.boolean() });
const tabSchema = z.object({ is_focused: z.boolean(), windows: z.array(paneSchema) });
const listSchema = z.array(
  z.object({ platform_window_id: z.nullish(z.number()), is_focused: z.boolean(), tabs: z.array(tabSchema) }),
);

interface Pane {
  readonly id: number;
  readonly pid: number;
  readonly windowId: string;
  readonly isFocused: boolean;
}

function parsePanes(json: string): Pane[] {
  return listSchema.parse(JSON.parse(json)).flatMap((window) =>
    window.tabs.flatMap((tab) =>
      tab.windows.map(({ id, pid, is_focused }) => ({
        id,
        pid,
        windowId: String(window.platform_window_id),
        isFocused: window.is_focused && tab.is_focused && is_focused,
      })),
    ),
  );
}

export const kitty: Adapter = async (surroundings) => {
  const { process, ancestors, variables, machine, app } = surroundings;
  const socket = variables.KITTY_LISTEN_ON;
  if (!socket || !process.tty) return undefined;
  const call = (args: string[], input?: string): Promise<string> =>
    machine.run('kitty', ['@', '--to', socket, ...args], { input });
  const onSameTty = [process, ...ancestors].filter(({ tty }) => tty === process.tty).map(({ pid }) => pid);
  const findPane = async (): Promise<Pane | undefined> =>
    parsePanes(await call(['ls'])).find(({ pid }) => onSameTty.includes(pid));
  const pane = await findPane();
  if (!pane) return undefined;
  const match = ['--match', `id:${pane.id}`];

  return {
    name: 'kitty',
    async jump() {
      await call(['focus-window', ...match]);
      // A window manager may refuse kitty's own request for the focus.
      await app?.raise({ id: (await findPane())?.windowId });
    },
    isInFront: async () => (await findPane())?.isFocused === true,
    keyboard: rawKeyboard(
      surroundings,
      () => call(['get-text', ...match, '--ansi']),
      (bytes) => call(['send-text', ...match, '--stdin'], bytes),
    ),
  };
};
