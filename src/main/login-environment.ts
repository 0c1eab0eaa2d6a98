import pTimeout from 'p-timeout';

/** A shell profile that hangs must not keep Cay from starting. */
const PATIENCE_MS = 5000;

/** Started from Finder or at login, the app has no PATH or CLAUDE_CONFIG_DIR of the user's. Their shell does. */
export async function loginVariables(variables: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  if (variables.TERM || process.platform === 'win32') return variables;
  const { shellEnv } = await import('shell-env');
  const login = await pTimeout(shellEnv(variables.SHELL), { milliseconds: PATIENCE_MS }).catch(() => undefined);
  return { ...login, ...variables, PATH: [variables.PATH, login?.PATH].filter(Boolean).join(':') };
}
