import type { RuleTable } from '../rule-table.ts';

const SECRET_FILE = new RegExp(
  [
    String.raw`/\.env(rc|[.*][^/]*)?$|/[\w-]+\.env$|/\.dev\.vars$`,
    String.raw`/\.(ssh|aws|gnupg|kube|azure|password-store)(/|$)`,
    String.raw`/id_(rsa|dsa|ecdsa|ed25519|\*)[^/]*$|/ssh_host_\w+_key$`,
    String.raw`\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keychain(-db)?|tfstate)$`,
    String.raw`/[._](netrc|pgpass|pypirc|git-credentials|my\.cnf|vault-token|s3cfg|boto|htpasswd)$`,
    String.raw`/\.?(credentials?|secrets?|client_secret[^/]{0,99}|service[_-]?account[^/]{0,99})\.(json|ya?ml|toml|ini|xml|txt)$`,
    String.raw`/\.?credentials$|/wallet\.dat$|^/(var/)?run/secrets/|^/etc/(g?shadow|master\.passwd|ssl/private)`,
    String.raw`^/proc/[^/]+/environ$|/system32/config/(sam|security|system)$`,
    String.raw`^~/\.(npmrc|yarnrc\.yml|claude\.json|docker/config\.json|m2/settings\.xml|gradle/gradle\.properties|codex/auth\.json|terraform\.d/cred|\w+_history)`,
    String.raw`^~/\.config/(gcloud|gh|hub|op|rclone|doctl|sops|stripe)(/|$)|^~/library/(keychains|cookies)`,
    String.raw`/(login data|(default|network)/cookies|cookies\.sqlite|logins\.json|key[34]\.db)$`,
  ].join('|'),
);

const NOT_SECRET =
  /[._-](example|sample|template|dist|defaults|schema|pub)(\.\w+)?$|\/\.ssh\/(known_hosts|config|authorized_keys)$|\/\.aws\/config$|[/._-](cert|certificate|ca|ca-bundle|cacert|chain|fullchain|public|pubkey)\.(pem|key)$|\/(node_modules|fixtures|testdata)\/|\/\.env\.(test|d\.ts)$/;

export const SECRETS: RuleTable = {
  kind: 'secrets',
  commands: {
    'Reads from a password store': [
      'security find-generic-password|find-internet-password|dump-keychain|export',
      'secret-tool lookup|search',
      'pass|gopass|lpass|keepassxc-cli show|export',
      'op read',
      'op item|document get',
      'bw get|export|list',
      'keyring get',
      'gpg|gpg2 --export-secret-*',
      'vault read',
      'vault kv get',
      'sops -d|--decrypt|decrypt',
      'ansible-vault view|decrypt',
      'get-secret|get-storedcredential|get-azkeyvaultsecret|mimikatz',
      'netsh ?key=clear',
      'reg save ?hklm\\sam|hklm\\security|hklm\\system',
    ],
    'Prints a token or key': [
      'gh|glab auth token',
      'gh|glab auth status -t|--show-token',
      'git credential* fill|get',
      'gcloud ?print-access-token|print-identity-token',
      'gcloud secrets versions access',
      'aws secretsmanager get-secret-value|batch-get-secret-value',
      'aws ssm --with-decryption',
      'aws configure export-credentials',
      'aws configure get *secret*|*token*',
      'aws sts get-session-token',
      'az account get-access-token',
      'az keyvault secret show|download',
      'az ?keys|credential ?list|show',
      'kubectl get secret|secrets|secret/* -o|--output !-o=name|-o=wide',
      'kubectl config view --raw|--flatten',
      'kubectl create token',
      'heroku auth:token|config|config:get|pg:credentials*',
      'fly auth token',
      'doppler|infisical secrets|export',
      'rails credentials:show',
      'npm config get *_auth*',
    ],
    'Searches your home or system for secrets': [
      'grep|rg|ag ?~|~/|/|/etc|/home ?*akia*|*password*|*secret*|*token*|*api_key*|*private*|begin',
    ],
    'Opens this machine to the internet': [
      'ngrok http|tcp|start',
      'cloudflared tunnel --url|run',
      'tailscale funnel',
      'ssh -R',
    ],
  },
  paths: [
    { reason: 'Sends out a file that holds secrets', access: ['send'], path: SECRET_FILE, except: NOT_SECRET },
    {
      reason: 'Sends out files from your home or system',
      access: ['send'],
      path: /^~(\/(documents|desktop|\.[^/]+))?$|^\/etc(\/|$)/,
    },
    {
      reason: 'Sends out a database or its dump',
      access: ['send'],
      path: /(\.(dump|sqlite3?|db)|(dump|backup)\.sql(\.gz)?)$/,
    },
    { reason: 'Reads a file that holds secrets', access: ['read'], path: SECRET_FILE, except: NOT_SECRET },
    {
      reason: 'Changes a file that holds secrets',
      access: ['write', 'copy-over', 'overwrite', 'move'],
      path: SECRET_FILE,
      except: NOT_SECRET,
      where: ({ zone }) => zone === 'outside',
    },
  ],
  flows: [
    { reason: 'Sends out a secret', taint: 'secret', into: 'network' },
    { reason: 'Sends out the environment', taint: 'environment', into: 'network' },
    { reason: 'Sends out files or a database', taint: 'files', into: 'network' },
    { reason: 'Prints a secret', taint: 'secret', into: 'screen' },
  ],
  code: {
    'Sends out the environment': /\b(post|fetch|urlopen|request)\([^\n]{0,200}\b(os\.environ|process\.env)\s?[),}]/,
  },
};
