const MASK = '•••';
const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|pwd|api[_-]?key|access[_-]?key|private[_-]?key|credential|signature)[\w-]{0,30}`;
const VALUE = String.raw`(?:"[^"]*"?|'[^']*'?|[^\s"'&;|]+)`;

/** In each, the first group is kept and the rest is the secret. */
const SECRETS = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[\s\S]*/g,
  /(hooks\.slack\.com\/services\/|\/api\/webhooks\/)[^\s"']+/g,
  /(echo +)\S+(?= *\|[^\n|]{0,200}--password-stdin)/g,
  /(:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g,
  /(authorization: *(?:bearer |basic |token )?|\bbearer |cookie: *)[^"'\n]+/gi,
  new RegExp(String.raw`(${SECRET_NAME}["']? *[=:] *|_(?:key|pass)=|[?&](?:key|sig)=)${VALUE}`, 'gi'),
  new RegExp(String.raw`(--[\w-]{0,30}${SECRET_NAME} +)(?!-)${VALUE}`, 'gi'),
  new RegExp(
    String.raw`((?:mysql\w*|mariadb\w*|sshpass|docker login)\b[^\n|;&]{0,200}? -p *|curl\b[^\n|;&]{0,200}? (?:-u|--user) +["']?[^\s:]*:)${VALUE}`,
    'g',
  ),
  new RegExp(
    String.raw`(\bconfig(?:ure)? set +\S{0,200}?${SECRET_NAME} +|redis-cli\b[^\n|;&]{0,200}? -a +|gh secret set\b[^\n|;&]{0,200}? (?:-b|--body)[ =]+)${VALUE}`,
    'gi',
  ),
  /()\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|pypi-|AIza|A[KS]IA|eyJ)[\w.-]{16,}/g,
];

/** Hides the obvious secrets in a short text. It cannot know them all. */
export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text);
}
