import { appImageOf, type CommandLine, type Installation, X11_SWITCH } from '../hub/machine/installation.ts';

/** The command that starts the app again under XWayland, if it has one and nobody chose a window system. */
export function restartOnX11(installation: Installation, argv: readonly string[]): CommandLine | undefined {
  const { platform, variables, runtime } = installation;
  const hasXWayland = platform === 'linux' && variables.XDG_SESSION_TYPE === 'wayland' && variables.DISPLAY;
  if (!hasXWayland || argv.some((word) => word.startsWith('--ozone-platform='))) return undefined;
  return [appImageOf(installation) ?? runtime, ...argv.slice(1), X11_SWITCH];
}
