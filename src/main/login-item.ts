import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import type { Environment } from '../hub/machine/environment.ts';
import { writeWhole } from '../hub/machine/files.ts';
import { appCommand } from '../hub/machine/installation.ts';
import { autostartEntry } from './autostart.ts';

export async function setStartAtLogin(isOn: boolean, environment: Environment): Promise<void> {
  const { platform, variables, home } = environment;
  const command = appCommand(environment);
  if (platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: isOn, args: command.slice(1) });

  const path = join(variables.XDG_CONFIG_HOME || join(home, '.config'), 'autostart', 'cay.desktop');
  return isOn ? writeWhole(path, autostartEntry(command), { mode: 0o644 }) : rm(path, { force: true });
}
