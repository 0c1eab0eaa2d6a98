import { readBash } from './bash.ts';
import { readCmd, readPowerShell } from './powershell.ts';
import type { Action, Risk, RiskContext } from './risk.ts';
import { Scan } from './scan.ts';
import { MAX_CHECKED } from './syntax.ts';

export { isReadOnlyCommand } from './read-only.ts';

const READERS = { bash: readBash, powershell: readPowerShell, cmd: readCmd };

/** Why an action deserves a second look. An empty list does not mean that it is safe. */
export function assess({ type, text }: Action, context: RiskContext): Risk[] {
  const whole = { start: 0, end: text.length };
  if (text.length > MAX_CHECKED) return [{ kind: 'unchecked', reason: 'Too long to check', ...whole }];

  const scan = new Scan(text, context, READERS);
  const cwd = scan.places.project;
  try {
    scan.search('text', text);
    if (type === 'read' || type === 'write') scan.touch(type === 'read' ? type : 'copy-over', text, cwd, whole);
    else {
      const script = { text, taints: [], ...whole };
      scan.script(type === 'shell' ? 'bash' : type, script, { cwd, variables: new Map() });
    }
  } catch {
    scan.flag('unchecked', 'Too complex or deeply nested to check', whole);
  }
  return scan.risks;
}
