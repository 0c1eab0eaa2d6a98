/** Delivers a reply as the person's own message. At a dialog Enter means Yes, so every doubt stops it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pastesOf, promptHolds, showsEmptyPrompt } from '../../claude/terminal-screen.ts';
import type { Keyboard, Terminal } from './host.ts';

/** `not-typed`: nothing was sent, so the hook may be used. `left-in-box`: send nothing more by either route. */
export type Typed = 'sent' | 'not-typed' | 'left-in-box';

/** Whether the session is idle, with nothing in the background that could open a dialog. */
type IsSafe = () => Promise<boolean>;

const ECHO_WAIT_MS = 5000;
const ECHO_POLL_MS = 50;

/** The screen is read last, so that it is the freshest of the three. */
async function isReady(keyboard: Keyboard, isSafe: IsSafe, shows: (screen: string) => boolean): Promise<boolean> {
  try {
    return (await isSafe()) && (await keyboard.reachesSession()) && shows(await keyboard.readScreen());
  } catch {
    return false;
  }
}

export async function canType({ keyboard }: Terminal, isSafe: IsSafe): Promise<boolean> {
  return keyboard !== undefined && isReady(keyboard, isSafe, showsEmptyPrompt);
}

async function submit(keyboard: Keyboard, pieces: readonly string[], isSafe: IsSafe): Promise<Typed> {
  const holdsReply = (screen: string): boolean => promptHolds(screen, pieces.join(''));
  await keyboard.paste(pieces);
  const deadline = performance.now() + ECHO_WAIT_MS;
  while (!holdsReply(await keyboard.readScreen()) && performance.now() < deadline) await sleep(ECHO_POLL_MS);
  if (!(await isReady(keyboard, isSafe, holdsReply))) return 'left-in-box';
  await keyboard.pressEnter();
  return 'sent';
}

export async function typeReply(terminal: Terminal, text: string, isSafe: IsSafe): Promise<Typed> {
  const pieces = pastesOf(text);
  if (!pieces || !terminal.keyboard || !(await canType(terminal, isSafe))) return 'not-typed';
  // A call that failed may still have delivered some of the text.
  return submit(terminal.keyboard, pieces, isSafe).catch(() => 'left-in-box');
}
