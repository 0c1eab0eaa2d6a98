import { plain, type ShellScope, UNKNOWN, type Value } from './call.ts';

const SECRET_NAME =
  /(^|_)(secrets?|token|password|passwd|pass|passphrase|credentials|(api|access|private|secret|signing|master|encryption|stripe|openai)_?key|pat|(database|db|mongo(db)?)_ur[li])(_|$)|pgpassword/i;
const ABOUT_A_SECRET = /_(file|path|dir|name|id|arn|url|ttl|count|length|limit)$/i;

export const isSecretName = (name: string): boolean =>
  SECRET_NAME.test(name) && (!ABOUT_A_SECRET.test(name) || /^(database|db|mongo)/i.test(name));

const USUAL_VALUES = new Map(
  Object.entries({
    home: '~',
    userprofile: '~',
    zdotdir: '~',
    xdg_config_home: '~/.config',
    xdg_cache_home: '~/.cache',
    appdata: '~/appdata/roaming',
    localappdata: '~/appdata/local',
    profile: '~/documents/powershell/profile.ps1',
    histfile: '~/.bash_history',
    kubeconfig: '~/.kube/config',
    cay_home: '~/.cay',
    claude_config_dir: '~/.claude',
    shell: '/bin/sh',
    ifs: ' ',
    tmpdir: '/tmp/',
    temp: '/tmp/',
    tmp: '/tmp/',
    windir: 'c:/windows',
    systemroot: 'c:/windows',
    systemdrive: 'c:',
    programfiles: 'c:/program files',
    programdata: 'c:/programdata',
  }),
);

/** What the command itself assigned, or else what the variable holds on most machines. */
export function valuesOf(name: string, scope: ShellScope): readonly Value[] {
  const assigned = scope.variables.get(name);
  if (assigned) return assigned;
  if (/^(pwd|claude_project_dir)$/i.test(name)) return [plain(scope.cwd)];
  return [{ text: USUAL_VALUES.get(name.toLowerCase()) ?? UNKNOWN, taints: isSecretName(name) ? ['secret'] : [] }];
}
