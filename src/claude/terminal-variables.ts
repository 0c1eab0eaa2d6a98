/** What hooks forward. Only Windows needs it: elsewhere the hub reads the session's own environment. */
export const TERMINAL_VARIABLES: readonly string[] = ['WT_SESSION', 'WEZTERM_PANE', 'WEZTERM_UNIX_SOCKET'];
