/** Ghostty on macOS. It can be scripted from 1.3, whose terminals tell their folder but not yet their tty. */
import { AutomationRefused, CONSENT_MS, runAppleScript } from '../apps/macos.ts';
import type { Adapter } from '../host.ts';

const FOCUS = `tell application id "com.mitchellh.ghostty"
  try
    set candidates to every terminal whose tty is (item 1 of argv)
  on error
    set candidates to every terminal whose working directory is (item 2 of argv)
  end try
  if (count of candidates) is 1 then focus (item 1 of candidates)
end tell`;
const IS_FOCUSED =
  'tell application id "com.mitchellh.ghostty" to return tty of focused terminal of selected tab of front window is (item 1 of argv)';

export const ghostty: Adapter = ({ process: { tty }, cwd = '', machine, app }) => {
  if (machine.platform !== 'darwin' || app?.name !== 'Ghostty' || !tty) return undefined;
  return {
    name: app.name,
    async jump() {
      await app.raise();
      await runAppleScript(machine, app.name, FOCUS, [tty, cwd], CONSENT_MS).catch((error: unknown) => {
        // In a version that cannot be scripted, the app is as near as it gets.
        if (error instanceof AutomationRefused) throw error;
      });
    },
    isInFront: async () =>
      (await app.isActive()) && (await runAppleScript(machine, app.name, IS_FOCUSED, [tty])) === 'true',
  };
};
