import { globalShortcut } from 'electron';
import type { DesktopFacts } from '../core/contract.ts';
import { HOTKEY_ACTIONS, type HotkeyAction, type Preferences } from '../core/preferences.ts';
import { withoutRepeats } from './key-repeat.ts';

/** Returns why it could not be registered, if it could not. */
function register(accelerator: string, press: () => void): string | undefined {
  try {
    if (!/(Control|Alt|Command|Super)\+/.test(accelerator)) return 'It needs Control, Alt or the system key.';
    if (globalShortcut.isRegistered(accelerator)) return "Another of Cay's hotkeys has it.";
    return globalShortcut.register(accelerator, press) ? undefined : 'Another program has it.';
  } catch {
    return 'The system does not know that key.';
  }
}

/** Replaces every hotkey, and returns why any of them does not work. */
export function registerHotkeys(
  hotkeys: Preferences['hotkeys'],
  onPress: (action: HotkeyAction) => void,
): DesktopFacts['hotkeyProblems'] {
  globalShortcut.unregisterAll();
  const problems: DesktopFacts['hotkeyProblems'] = {};
  for (const action of HOTKEY_ACTIONS.filter((name) => hotkeys[name])) {
    const press = (): void => onPress(action);
    const problem = register(hotkeys[action], action === 'next' ? press : withoutRepeats(press));
    if (problem) problems[action] = problem;
  }
  return problems;
}
