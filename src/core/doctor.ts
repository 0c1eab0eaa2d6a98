/** One link between Claude Code and a person, as `cay doctor` and the settings window show it. */
export interface Check {
  readonly name: string;
  /** A note is worth knowing and breaks nothing. */
  readonly status: 'ok' | 'note' | 'fault';
  readonly text: string;
  readonly fix?: string;
}

export const ok = (name: string, text: string): Check => ({ name, status: 'ok', text });
export const note = (name: string, text: string, fix?: string): Check => ({ name, status: 'note', text, fix });
export const fault = (name: string, text: string, fix: string): Check => ({ name, status: 'fault', text, fix });
