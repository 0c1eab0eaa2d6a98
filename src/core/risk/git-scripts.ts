import { type Argument, type Call, optionValues } from './call.ts';

/** Settings whose value is a command line. */
const SETTING =
  /^(core\.(sshcommand|pager|editor|fsmonitor|askpass)|sequence\.editor|diff\.external|credential\.helper|(alias)\.[^=]*)=(!?)/i;

/** The shell commands that a git call is given to run. */
export function scriptsOfGit({ program, args }: Call): Argument[] {
  if (program !== 'git') return [];
  const ofSettings = optionValues(args, /^-c$/).flatMap((setting) => {
    const [start, , , alias, bang] = SETTING.exec(setting.text) ?? [];
    return start ? { ...setting, text: (alias && !bang ? 'git ' : '') + setting.text.slice(start.length) } : [];
  });
  const isRebase = args.some(({ text }) => text === 'rebase');
  return [...ofSettings, ...(isRebase ? optionValues(args, /^(-x|--exec)$/) : [])];
}
