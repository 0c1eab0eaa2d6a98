import { CHANGES, type RuleTable } from '../rule-table.ts';

const ADDRESS = 'http://*|https://*';

export const REMOTE_CODE: RuleTable = {
  kind: 'remote-code',
  commands: {
    'Runs downloaded code': [
      `deno run|install ${ADDRESS}`,
      `uv|pipx|bun run ${ADDRESS}`,
      `npx|bunx|pnpx|uvx ${ADDRESS}|github:*|gist:*|git+*`,
      `mshta|msiexec|regsvr32|rundll32 ?${ADDRESS}|/i:http*`,
      `pip|npm|pnpm|yarn|gem install|i|add ?http://*|--index-url=http://*|--registry=http://*|--trusted-host`,
      `kubectl apply|create -f=http*`,
      'certutil -urlcache|-decode',
    ],
    'Runs encoded code': ['powershell -ec|-en|-enc|-encoded*|-e=*aa*|-e=*ab*'],
    'Gives another machine a shell here': [
      'nc|ncat|netcat -e|-c|--exec|--sh-exec',
      'socat ?exec:*|system:*',
      'tmate|ttyd|gotty',
    ],
  },
  paths: [
    {
      reason: 'Opens a raw connection to another machine',
      access: [...CHANGES, 'read'],
      path: /^\/dev\/(tcp|udp)\/(?!localhost\/|127\.)/,
    },
  ],
  flows: [
    { reason: 'Runs downloaded code', taint: 'download', into: 'code' },
    { reason: 'Runs encoded code', taint: 'encoded', into: 'code' },
  ],
  code: {
    'Runs downloaded code':
      /(?<!\.)\b(exec|eval)\b[^\n]{0,120}\b(urlopen|requests\.get|fetch|URI\.open|Net::HTTP|file_get_contents|stdin)\b|\b(fetch|https?\.get|urlopen)\([^\n]{0,200}\b(eval\b|(?<!\.)exec\()/,
    'Runs encoded code':
      /(?<!\.)\b(exec|eval|system|Function)\b[^\n]{0,120}(b64decode|base64_decode|decode_base64|decode64|atob|Buffer\.from|fromhex|decompress|codecs\.decode|marshal\.loads|\bpack\b)/,
    'Gives another machine a shell here': /\b(dup2\(|pty\.spawn|fsockopen)/,
  },
};
