/** The environment variables that Claude Code reads or sets. */

/** Says where Claude Code keeps its settings and sessions. It is a path, not a secret. */
export const CONFIG_VARIABLE = 'CLAUDE_CONFIG_DIR';

/** What hooks forward. Only Windows needs it: elsewhere the hub reads the session's own environment. */
export const TERMINAL_VARIABLES: readonly string[] = ['WT_SESSION', 'WEZTERM_PANE', 'WEZTERM_UNIX_SOCKET'];

/** True in the agent's commands, in hooks, and in the user's own `!` commands alike. */
export const isInsideClaudeCode = (variables: Readonly<Record<string, string | undefined>>): boolean =>
  Boolean(variables.CLAUDECODE);
