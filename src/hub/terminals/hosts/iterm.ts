import { CONSENT_MS, runAppleScript } from '../apps/macos.ts';
import type { Adapter } from '../host.ts';
import { rawKeyboard } from '../raw-keyboard.ts';

const BUNDLE = 'com.googlecode.iterm2';

const inSession = (action: string): string => `tell application id "${BUNDLE}"
  repeat with aWindow in windows
    repeat with aTab in tabs of aWindow
      repeat with aSession in sessions of aTab
        if tty of aSession is (item 1 of argv) then
          ${action}
          return
        end if
      end repeat
    end repeat
  end repeat
end tell
error "iTerm2 has no pane for this session."`;

const SELECT = inSession('select aWindow\nselect aTab\nselect aSession');
// On a loop's variable, AppleScript's own "contents" only follows the reference.
const READ = inSession('return contents of (contents of aSession)');
const WRITE = inSession('tell aSession to write text (item 2 of argv) newline no');
const IS_IN_FRONT = `if not (frontmost of application id "${BUNDLE}") then return false
tell application id "${BUNDLE}" to return tty of current session of current window is (item 1 of argv)`;

export const iterm: Adapter = (surroundings) => {
  const { process, variables, machine, app } = surroundings;
  const { tty } = process;
  // Its shells run under a server that outlives the app, and then the app is no ancestor of theirs.
  const isHost = app ? app.name === 'iTerm2' : variables.TERM_PROGRAM === 'iTerm.app';
  if (machine.platform !== 'darwin' || !isHost || !tty) return undefined;
  const tell = (script: string, ...args: string[]): Promise<string> =>
    runAppleScript(machine, 'iTerm2', script, [tty, ...args]);

  return {
    name: 'iTerm2',
    async jump() {
      await machine.run('open', ['-b', BUNDLE]);
      await runAppleScript(machine, 'iTerm2', SELECT, [tty], CONSENT_MS);
    },
    isInFront: async () => (await tell(IS_IN_FRONT)) === 'true',
    keyboard: rawKeyboard(
      surroundings,
      () => tell(READ),
      (bytes) => tell(WRITE, bytes),
    ),
  };
};
