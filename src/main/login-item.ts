import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import type { Environment } from '../hub/environment.ts';
import { writeWhole } from '../hub/files.ts';
import { autostartEntry } from './autostart.ts';

export async function setStartAtLogin(isOn: boolean, { platform, variables, home, dist }: Environment): Promise<void> {
  const args = dist.includes('.asar') ? [] : [dirname(dist)];
  if (platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: isOn, args });

  const path = join(variables.XDG_CONFIG_HOME || join(home, '.config'), 'autostart', 'cay.desktop');
  if (!isOn) return rm(path, { force: true });
  // An AppImage is mounted somewhere new at each start.
  const command = [
    variables.APPIMAGE || process.execPath,
    ...args,
    ...(variables.DISPLAY ? ['--ozone-platform=x11'] : []),
  ];
  return writeWhole(path, autostartEntry(command), { mode: 0o644 });
}
