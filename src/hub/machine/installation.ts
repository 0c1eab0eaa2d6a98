/** How to start this copy of Cay again later, whether it is a checkout, an npm package, an app or an AppImage. */
import { dirname, join, relative } from 'node:path';
import type { Environment } from './environment.ts';

export type Installation = Pick<Environment, 'platform' | 'variables' | 'dist' | 'runtime'>;
export type CommandLine = readonly [program: string, ...args: string[]];

/** Native Wayland lets no window place itself or stay on top, and the choice cannot be made once Electron runs. */
export const X11_SWITCH = '--ozone-platform=x11';

export const isPackaged = ({ dist }: Installation): boolean => dirname(dist).endsWith('.asar');

/** The variables alone prove nothing: a terminal inside another AppImage hands down that one's. */
export function appImageOf({ variables: { APPIMAGE, APPDIR }, dist }: Installation): string | undefined {
  return APPDIR && dist.startsWith(join(APPDIR, '/')) ? APPIMAGE : undefined;
}

/** Runs one of the built scripts, given ELECTRON_RUN_AS_NODE. Its arguments go after. */
export function scriptCommand(installation: Installation, name: string): CommandLine {
  const { runtime, dist, variables } = installation;
  const appImage = appImageOf(installation);
  if (!appImage) return [runtime, join(dist, name)];
  // An AppImage is mounted somewhere new at each start, so the script is found once it is.
  const inside = JSON.stringify(`/${relative(variables.APPDIR ?? '', join(dist, name))}`);
  // Unless it sees --no-sandbox, its launcher may put that first, where Node rejects it. Here it fills argv[1].
  return [appImage, '-e', `require(process.env.APPDIR + ${inside})`, '--', '--no-sandbox'];
}

/** Starts the desktop app. Outside a package, `runtime` must be an Electron binary. */
export function appCommand(installation: Installation): CommandLine {
  const { platform, variables, dist, runtime } = installation;
  return [
    appImageOf(installation) ?? runtime,
    ...(isPackaged(installation) ? [] : [dirname(dist)]),
    ...(platform === 'linux' && variables.DISPLAY ? [X11_SWITCH] : []),
  ];
}
