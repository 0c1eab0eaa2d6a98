import { type Argument, type Call, childScope, isOption, type ShellScope } from './call.ts';
import { SOMEWHERE } from './place.ts';

/** A program that runs the rest of its arguments as another command. */
interface Wrapper {
  readonly programs: string;
  /** One pattern for each operand of its own, such as a subcommand or a host. */
  readonly own?: readonly RegExp[];
  /** Its options that take a value. */
  readonly valued?: RegExp;
  /** With this as its first argument it runs nothing. */
  readonly inert?: RegExp;
  /** The command starts only after `--`. */
  readonly afterDashes?: true;
  /** A shell reads the rest, or the input if there is no rest. */
  readonly isScript?: true;
  readonly isElsewhere?: true;
}

const ANY = /^/;
const DOCKER_VALUED =
  /^(-[efHpuvwlmh]|--(env|env-file|file|profile|project-name|context|host|user|volume|volumes-from|mount|workdir|name|network|net|publish|platform|entrypoint|label|memory|cpus|gpus|add-host|restart|cap-add|device|pid))$/;
const PACKAGE_VALUED = /^(-[pCF]|--(package|filter|dir|cwd|prefix|workspace|with|from|python|project|group|extra))$/;

const WRAPPERS: readonly Wrapper[] = [
  { programs: 'sudo doas pkexec run0 gsudo', valued: /^(-[ugChprtUD]|--(user|group))$/ },
  { programs: 'env cross-env', valued: /^(-[uC]|--(unset|chdir))$/ },
  { programs: 'nohup setsid builtin exec time busybox unbuffer caffeinate noglob winpty call', valued: /^-[afot]$/ },
  { programs: 'command', inert: /^-[vV]$/ },
  { programs: 'nice ionice stdbuf strace ltrace xvfb-run proxychains torsocks arch', valued: /^-[ncoeps]$/ },
  { programs: 'timeout gtimeout flock chroot taskset', own: [ANY], valued: /^(-[skw]|--(signal|kill-after))$/ },
  { programs: 'watch', valued: /^(-n|--interval)$/, isScript: true },
  { programs: 'eval', isScript: true },
  {
    programs: 'tmux',
    own: [/^(new|new-session|new-window|split-window|send-keys)$/],
    valued: /^-[stnc]$/,
    isScript: true,
  },
  { programs: 'wsl', valued: /^-[du]$/ },
  { programs: 'npx bunx pnpx uvx corepack xcrun', valued: PACKAGE_VALUED },
  { programs: 'npm pnpm yarn bun bundle composer rbenv pyenv asdf', own: [/^(exec|dlx|x)$/], valued: PACKAGE_VALUED },
  { programs: 'uv poetry pipenv pdm hatch pipx rye conda mamba', own: [/^run$/], valued: PACKAGE_VALUED },
  { programs: 'direnv', own: [/^exec$/, ANY] },
  { programs: 'dotenv dotenvx doppler op infisical aws-vault mise nix', afterDashes: true },
  { programs: 'heroku railway', own: [/^run$/], valued: /^(-[ae]|--(app|environment))$/ },
  { programs: 'ssh autossh', own: [ANY], valued: /^-[BbcDEeFIiJLlmOopQRSWw]$/, isScript: true, isElsewhere: true },
  { programs: 'sshpass', valued: /^-[pf]$/ },
  { programs: 'adb', own: [/^shell$/], valued: /^-s$/, isScript: true, isElsewhere: true },
  { programs: 'docker docker-compose', own: [/^(exec|run)$/, ANY], valued: DOCKER_VALUED, isElsewhere: true },
  { programs: 'docker', own: [/^(compose|container)$/, /^(exec|run)$/, ANY], valued: DOCKER_VALUED, isElsewhere: true },
  { programs: 'kubectl gcloud lxc multipass', afterDashes: true, isElsewhere: true },
  { programs: 'git', own: [/^submodule$/, /^foreach$/], isScript: true },
  { programs: 'git', own: [/^bisect$/, /^run$/] },
];

/** `yarn prisma …` runs a package's program, but `yarn rm` and its like are the package manager's own. */
const RUNS_ANY_BINARY = /^(yarn|pnpm|bun)$/;
const OWN_SUBCOMMAND = /^(rm|unlink|env|install|patch|init|link|set|format|publish)$/;

const BY_PROGRAM = new Map<string, Wrapper[]>();
for (const wrapper of WRAPPERS) {
  for (const name of wrapper.programs.split(' ')) BY_PROGRAM.set(name, [...(BY_PROGRAM.get(name) ?? []), wrapper]);
}

export interface Wrapped {
  readonly words: readonly Argument[];
  readonly isScript: boolean;
  readonly scope: ShellScope;
}

export function unwrap({ program, args, scope }: Call): Wrapped | undefined {
  for (const wrapper of BY_PROGRAM.get(program) ?? []) {
    const words = !wrapper.inert?.test(args[0]?.text ?? '') && innerWords(wrapper, args);
    if (!words) continue;
    const isScript = wrapper.isScript === true || (words.length === 1 && /\s/.test(words[0]?.text ?? ''));
    return { words, isScript, scope: wrapper.isElsewhere ? childScope(scope, SOMEWHERE) : scope };
  }
  const words = RUNS_ANY_BINARY.test(program) && innerWords({ programs: program, valued: PACKAGE_VALUED }, args);
  return words && !OWN_SUBCOMMAND.test(words[0]?.text ?? 'env') ? { words, isScript: false, scope } : undefined;
}

function innerWords({ own = [], valued, afterDashes }: Wrapper, args: readonly Argument[]): Argument[] | undefined {
  if (afterDashes) {
    const dashes = args.findIndex(({ text }) => text === '--');
    return dashes < 0 ? undefined : args.slice(dashes + 1);
  }
  let matched = 0;
  for (const [index, arg] of args.entries()) {
    if (isOption(arg) || valued?.test(args[index - 1]?.text ?? '') || /^\w+=\S*$/.test(arg.text)) continue;
    const pattern = own[matched++];
    if (!pattern) return args.slice(index);
    if (!pattern.test(arg.text)) return undefined;
  }
  return matched < own.length ? undefined : [];
}
