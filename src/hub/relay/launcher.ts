/** The one file that settings.json names. Every path is written in, since a project can set a hook's environment. */

import {
  FORWARDED,
  HOOK_PATH,
  MODE_HEADER,
  PROXY_HEADER,
  REPORT_TIMEOUT_SECONDS,
  TOKEN_HEADER,
} from '../../claude/settings/entries.ts';
import { quoteForSh, REPLY_EXIT_CODE } from '../../claude/settings/relay-commands.ts';
import { PROXY_VARIABLES } from '../../claude/settings/scopes.ts';
import { PRIVATE_HOST } from '../../link/address.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { readIfThere, writeWhole } from '../machine/files.ts';
import { type CommandLine, scriptCommand } from '../machine/installation.ts';
import { findProgram, pathFolders } from '../machine/programs.ts';

export const relayCommand = (environment: Environment): CommandLine => [
  ...scriptCommand(environment, 'relay.cjs'),
  environment.folder,
];

export const quoteForCmd = (path: string): string => `"${path.replaceAll('%', '%%')}"`;

function windowsLauncher(environment: Environment): string {
  return [
    '@echo off',
    'chcp 65001 >nul',
    'set ELECTRON_RUN_AS_NODE=1',
    'set NODE_OPTIONS=',
    `${relayCommand(environment).map(quoteForCmd).join(' ')} %1`,
    '',
  ].join('\r\n');
}

/** curl starts several times faster than Node, which is kept for the rare work and for machines without curl. */
function shLauncher(environment: Environment, curl: string | undefined): string {
  const paths = pathsOf(environment);
  const node = relayCommand(environment).map(quoteForSh).join(' ');
  const forwarded = Object.values(FORWARDED).map(({ header, variable }) => `-H "${header}: $${variable}"`);
  const proxy = PROXY_VARIABLES.map((name) => `\${${name}:+1}`).join('');
  const post = curl
    ? `IFS= read -r cay_token <${quoteForSh(paths.reportingToken)} || return
  case $1 in ask | wait) limit=0 ;; *) limit=${REPORT_TIMEOUT_SECONDS - 1} ;; esac
  ${quoteForSh(curl)} -q -sf --noproxy '*' --max-time "$limit" --unix-socket ${quoteForSh(paths.socket)} \\
    -H 'Content-Type: application/json' -H Expect: -H "${MODE_HEADER}: $1" ${forwarded.join(' ')} \\
    -H "${PROXY_HEADER}: ${proxy}" -K /dev/fd/3 --data-binary @- http://${PRIVATE_HOST}${HOOK_PATH} 3<<EOF
header = "${TOKEN_HEADER}: $cay_token"
EOF`
    : 'script "$1"';
  return `#!/bin/sh
# Written by Cay, which replaces it at every start. It passes one hook event to the hub.
script() { ELECTRON_RUN_AS_NODE=1 NODE_OPTIONS= ${node} "$1"; }
post() {
  ${post}
}
if [ "$1" = wait ]; then
  # Without a terminal, Claude Code waits for this hook.
  [ "$${FORWARDED.attended.variable}" = 0 ] && exit 0
  reply=$(post wait)
  case $? in 0 | ${REPLY_EXIT_CODE}) [ -n "$reply" ] && printf %s "$reply" && exit ${REPLY_EXIT_CODE} ;; esac
  exit 0
fi
if [ "$1" = start ]; then
  # Whatever this hook prints goes to the model, so the hub's answer stays here.
  if rewired=$(post start); then [ -n "$rewired" ] && script pause
  elif [ -e ${quoteForSh(paths.directMarker)} ]; then script park; fi
elif [ -S ${quoteForSh(paths.socket)} ]; then
  post "$1" || { [ "$1" = ask ] && script lost; }
fi
exit 0
`;
}

export async function writeLauncher(environment: Environment): Promise<void> {
  const { launcher } = pathsOf(environment);
  const text =
    environment.platform === 'win32'
      ? windowsLauncher(environment)
      : shLauncher(environment, await findProgram('curl', ['/usr/bin', '/bin', ...pathFolders(environment)]));
  if ((await readIfThere(launcher)) !== text) await writeWhole(launcher, text, { mode: 0o700 });
}
