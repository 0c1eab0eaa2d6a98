import type { Keyboard, Whereabouts } from './host.ts';
import { isStillForeground } from './processes.ts';

/** For a host that writes bytes to a pane as they are. */
export function rawKeyboard(
  { process, machine }: Whereabouts,
  readScreen: () => Promise<string>,
  write: (bytes: string) => Promise<unknown>,
): Keyboard {
  return {
    reachesSession: () => isStillForeground(process, machine),
    readScreen,
    async paste(pieces) {
      await write(pieces.map((piece) => `\x1B[200~${piece}\x1B[201~`).join(''));
    },
    async pressEnter() {
      await write('\r');
    },
  };
}
