import { CONSENT_MS, runAppleScript } from '../apps/macos.ts';
import type { Adapter } from '../host.ts';

const SELECT = `tell application id "com.apple.Terminal"
  repeat with aWindow in windows
    repeat with aTab in tabs of aWindow
      if tty of aTab is (item 1 of argv) then
        set miniaturized of aWindow to false
        set selected of aTab to true
        set frontmost of aWindow to true
        return
      end if
    end repeat
  end repeat
end tell`;
const IS_SELECTED =
  'tell application id "com.apple.Terminal" to return tty of selected tab of front window is (item 1 of argv)';

export const appleTerminal: Adapter = ({ process: { tty }, machine, app }) => {
  if (machine.platform !== 'darwin' || app?.name !== 'Terminal' || !tty) return undefined;
  return {
    name: app.name,
    async jump() {
      await app.raise();
      await runAppleScript(machine, app.name, SELECT, [tty], CONSENT_MS);
    },
    isInFront: async () =>
      (await app.isActive()) && (await runAppleScript(machine, app.name, IS_SELECTED, [tty])) === 'true',
  };
};
