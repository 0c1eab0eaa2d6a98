/** The freedesktop.org entry that starts Cay at login. */
export function autostartEntry(command: readonly string[]): string {
  // Quoted for the Exec key, and then escaped again as any string value is.
  const quote = (word: string): string =>
    `"${word.replace(/["`$\\]/g, String.raw`\$&`)}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%');
  return `[Desktop Entry]\nType=Application\nName=Cay\nExec=${command.map(quote).join(' ')}\n`;
}
