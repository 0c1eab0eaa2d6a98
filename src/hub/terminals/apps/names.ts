/** Programs whose windows hold terminals, by the name of their process or their macOS bundle. */
const EDITORS: readonly (readonly [RegExp, string])[] = [
  [/^(visual studio )?code(\b.*)?$/i, 'VS Code'],
  [/^(vs)?codium$/i, 'VSCodium'],
  [/^cursor$/i, 'Cursor'],
  [/^windsurf$/i, 'Windsurf'],
  [/^(idea|pycharm|webstorm|phpstorm|goland|clion|rider|rubymine|rustrover|datagrip|studio)(64)?$/i, 'JetBrains'],
];
const TERMINALS: readonly (readonly [RegExp, string])[] = [
  [/^windowsterminal$/i, 'Windows Terminal'],
  [/^wezterm(-gui)?$/i, 'WezTerm'],
  [/^iterm2?$/i, 'iTerm2'],
  [/^ghostty$/i, 'Ghostty'],
  [/^kitty$/i, 'kitty'],
  [/^alacritty$/i, 'Alacritty'],
  [/^konsole$/i, 'Konsole'],
  [/^gnome-terminal/i, 'GNOME Terminal'],
  [/^xfce4-terminal$/i, 'Xfce Terminal'],
  [/^xterm$/i, 'xterm'],
];

export const isTerminalProgram = (program: string): boolean => TERMINALS.some(([pattern]) => pattern.test(program));

/** Undefined for a program that is not known to hold terminals. */
export function appNameOf(program: string): string | undefined {
  return [...TERMINALS, ...EDITORS].find(([pattern]) => pattern.test(program))?.[1];
}
