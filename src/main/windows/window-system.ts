export type WindowSystem = 'macos' | 'windows' | 'x11' | 'wayland';

/** `ozonePlatform` is the value of that switch. Without it, Electron runs natively in a Wayland session. */
export function windowSystemOf(
  platform: NodeJS.Platform,
  variables: NodeJS.ProcessEnv,
  ozonePlatform: string,
): WindowSystem {
  if (platform === 'darwin') return 'macos';
  if (platform === 'win32') return 'windows';
  if (ozonePlatform === 'x11' || ozonePlatform === 'wayland') return ozonePlatform;
  return variables.XDG_SESSION_TYPE === 'wayland' || !variables.DISPLAY ? 'wayland' : 'x11';
}
