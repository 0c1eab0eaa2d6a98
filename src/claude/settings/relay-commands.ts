/** The command lines that name the launcher. Each is silent and exits 0, whatever has become of the launcher. */
import type { JsonObject } from '../json.ts';

/** `tap` reads the status line's input without printing anything. */
export type RelayMode = 'start' | 'report' | 'ask' | 'wait' | 'status' | 'tap';

export interface Launcher {
  readonly isWindows: boolean;
  readonly launcherPath: string;
}

/** How the launcher says that it printed a person's reply. No failure of a shell or of curl exits with it. */
export const REPLY_EXIT_CODE = 113;

const MARK = 'cay-island';
const CMD = String.raw`C:\Windows\System32\cmd.exe`;

export const quoteForSh = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

const launch = (path: string, mode: RelayMode): string => `/bin/sh ${quoteForSh(path)} ${mode} 2>/dev/null`;

export function relayHook(mode: RelayMode, { isWindows, launcherPath }: Launcher): JsonObject {
  // Exit 2 wakes the model with what is on stderr, so the waiter gives it only for a reply.
  if (isWindows) {
    const wake = `1>&2 2>nul & if errorlevel ${REPLY_EXIT_CODE + 1} (exit 0) else if errorlevel ${REPLY_EXIT_CODE} (exit 2) else (exit 0)`;
    const rest = `${mode === 'wait' ? wake : '2>nul & exit 0'} & rem ${MARK}`;
    return { type: 'command', command: CMD, args: ['/d', '/c', 'call', launcherPath, mode, ...rest.split(' ')] };
  }
  // Not the exec form: a Claude Code that ignored `args` would feed the payload to a shell as its script.
  const run = launch(launcherPath, mode);
  const command =
    mode === 'wait'
      ? `r=$(${run}); [ $? = ${REPLY_EXIT_CODE} ] || exit 0; printf %s "$r" >&2; exit 2`
      : `${run} || true`;
  return { type: 'command', command: `${command} # ${MARK}` };
}

/** Undefined where no one line would do: on Windows it must suit both Git Bash and PowerShell, which quote differently. */
export function statusLineCommand({ isWindows, launcherPath }: Launcher, own: string | undefined): string | undefined {
  if (isWindows)
    return own === undefined && /^[\w:\\.-]+$/.test(launcherPath)
      ? `${launcherPath.replaceAll('\\', '/')} status; exit 0 # ${MARK}`
      : undefined;
  if (own === undefined) return `${launch(launcherPath, 'status')} || true # ${MARK}`;
  // The user's command stands in the line itself, and Cay's copy runs beside it, so it needs nothing of Cay's.
  const feed = 'printf %s "${cay%.}" |';
  return `cay=$(cat; echo .); (${feed} ${launch(launcherPath, 'tap')}) >/dev/null 2>&1 & ${feed} eval ${quoteForSh(own)} # ${MARK}`;
}

/** The user's own command inside a status line that Cay passes through. */
export function ownCommandIn(command: string): string | undefined {
  return /^cay=.*? >\/dev\/null 2>&1 & printf %s "\$\{cay%\.\}" \| eval '(.*)' # [\w-]+$/s
    .exec(command)?.[1]
    ?.replaceAll(String.raw`'\''`, "'");
}

export function isRelayCommand({ command, args }: JsonObject): boolean {
  if (Array.isArray(args)) return args.at(-2) === 'rem' && args.at(-1) === MARK;
  return typeof command === 'string' && command.endsWith(` # ${MARK}`);
}
