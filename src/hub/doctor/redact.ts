/** For text that may be pasted into a bug report: no home folder, and nothing shaped like a token. */
export function redact(text: string, home: string): string {
  const atHome = home.length > 1 ? text.replaceAll(home, '~') : text;
  return atHome.replace(/[0-9a-f]{64}|\bsk-[\w-]{16,}/g, '[hidden]');
}
