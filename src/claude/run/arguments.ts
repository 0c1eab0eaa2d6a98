/** Splits a `claude -p` command line into what every start repeats, what only the first has, and what Cay takes over. */

export const OUTPUT_FORMATS = ['text', 'json', 'stream-json'] as const;

export interface OutputStyle {
  readonly format: (typeof OUTPUT_FORMATS)[number];
  readonly isVerbose: boolean;
  readonly hasHookEvents: boolean;
}

export interface Invocation {
  readonly lasting: readonly string[];
  /** The choice of session, and the prompt. */
  readonly opening: readonly string[];
  /** Each a path or JSON. */
  readonly settings: readonly string[];
  readonly output: OutputStyle;
}

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const TAKES_NONE = words(`--print --continue --fork-session --verbose --help --version --allow-account-switch --brief
  --allow-dangerously-skip-permissions --dangerously-skip-permissions --ax-screen-reader --chrome --no-chrome --ide
  --disable-slash-commands --exclude-dynamic-system-prompt-sections --forward-subagent-text --include-hook-events
  --include-partial-messages --replay-user-messages --restricted --strict-mcp-config --init --maintenance`);
const TAKES_ONE = words(`--agent --agents --append-system-prompt --append-system-prompt-file --autocompact --debug-file
  --effort --fallback-model --input-format --json-schema --max-budget-usd --max-turns --max-thinking-tokens --model
  --name --output-format --permission-mode --permission-prompts --plugin-dir --plugin-url --session-id --settings
  --setting-sources --system-prompt --system-prompt-file --system-prompt-snapshot --resume-session-at`);
const MAY_TAKE_ONE = words('--debug --resume --from-pr --prompt-suggestions');
const TAKES_MANY = words(`--add-dir --allowedTools --allowed-tools --disallowedTools --disallowed-tools --betas --file
  --mcp-config --tools`);
const SHORT = new Map(
  Object.entries({
    p: '--print',
    c: '--continue',
    d: '--debug',
    r: '--resume',
    n: '--name',
    w: '--worktree',
    h: '--help',
    v: '--version',
  }),
);

const FIRST_START_ONLY = words(`--continue --resume --resume-session-at --from-pr --session-id --fork-session --file
  --init --maintenance`);
const TAKEN_OVER = words('--print --output-format --verbose --include-hook-events --settings');

const REFUSALS: readonly (readonly [Set<string>, string])[] = [
  [words('--bare --safe-mode'), 'it turns hooks off, so no call could wait for an answer'],
  [words('--no-session-persistence'), 'a session that is not saved cannot be resumed'],
  [
    words('--bg --background --cloud --remote --remote-control --teleport --desktop --environment --tmux'),
    'the session would run out of reach of the gate',
  ],
  [words('--worktree'), 'a run resumes in the folder where it began, so start it inside a worktree of your own'],
  [words('--permission-prompt-tool'), 'that tool could allow a gated call in place of a person'],
  [words('--permission-mode=dontAsk'), 'that mode would deny the call even after you allowed it'],
  [words('--input-format=stream-json'), 'a later message would drop the call that waits'],
];

interface Flag {
  readonly name: string;
  readonly value: string | undefined;
  readonly written: readonly string[];
}

const isFlag = (word: string): boolean => word.length > 1 && word.startsWith('-');

function refuseIfUnsafe(setting: string): void {
  const reason = REFUSALS.find(([settings]) => settings.has(setting))?.[1];
  if (reason) throw new Error(`\`cay run\` cannot gate a run with ${setting}: ${reason}. Leave it out.`);
}

/** `-pc` is `--print -c`, and `-nNAME` is `--name=NAME`. */
function spellOut(word: string): string[] {
  const name = SHORT.get(word.charAt(1));
  if (!name) throw new Error(`Cay does not know Claude Code's option ${word}. Use its long form.`);
  if (word.length === 2) return [name];
  return TAKES_NONE.has(name) ? [name, `-${word.slice(2)}`] : [`${name}=${word.slice(2)}`];
}

function countValues(name: string, following: readonly string[], hasPrompt: boolean): number {
  if (TAKES_NONE.has(name)) return 0;
  const isRequired = TAKES_ONE.has(name) || TAKES_MANY.has(name);
  if (isRequired && following.length === 0) throw new Error(`${name} needs a value.`);
  if (TAKES_ONE.has(name)) return 1;
  const nextFlag = following.findIndex((word, index) => isFlag(word) && !(isRequired && index === 0));
  const available = nextFlag < 0 ? following.length : nextFlag;
  if (MAY_TAKE_ONE.has(name)) return Math.min(available, 1);
  if (TAKES_MANY.has(name) || hasPrompt || available === 0) return available;
  // A prompt that was taken for a value would be sent again at every resume.
  throw new Error(`Cay cannot tell whether ${name} takes a value. Put the prompt before it, or write ${name}=VALUE.`);
}

function readFlags(args: readonly string[]): { flags: Flag[]; prompt: string[] } {
  const rest = [...args];
  const flags: Flag[] = [];
  const prompt: string[] = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') prompt.push(...rest.splice(0));
    else if (!isFlag(word)) prompt.push(word);
    else if (!word.startsWith('--')) rest.unshift(...spellOut(word));
    else {
      const [, name = word, attached] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      refuseIfUnsafe(name);
      const values = attached === undefined ? rest.splice(0, countValues(name, rest, prompt.length > 0)) : [];
      const value = attached ?? values[0];
      refuseIfUnsafe(`${name}=${value}`);
      flags.push({ name, value, written: [word, ...values] });
    }
  }
  return { flags, prompt };
}

/** Throws, saying why, for a command line that cannot be gated. */
export function parseInvocation(args: readonly string[]): Invocation {
  const { flags, prompt } = readFlags(args);
  const has = (wanted: string): boolean => flags.some(({ name }) => name === wanted);
  const valuesOf = (wanted: string): string[] =>
    flags.filter(({ name }) => name === wanted).map(({ value = '' }) => value);
  const writtenIf = (isWanted: (name: string) => boolean): string[] =>
    flags.filter(({ name }) => isWanted(name)).flatMap(({ written }) => written);

  if (!has('--print')) throw new Error('Only a headless run can be gated. Add -p after the --.');
  const format = OUTPUT_FORMATS.find((known) => known === (valuesOf('--output-format').at(-1) ?? 'text'));
  if (!format) throw new Error(`--output-format must be one of: ${OUTPUT_FORMATS.join(', ')}.`);
  if (format === 'stream-json' && !has('--verbose')) throw new Error('--output-format stream-json requires --verbose.');
  return {
    lasting: writtenIf((name) => !TAKEN_OVER.has(name) && !FIRST_START_ONLY.has(name)),
    opening: [...writtenIf((name) => FIRST_START_ONLY.has(name)), '--', ...prompt],
    settings: valuesOf('--settings'),
    output: { format, isVerbose: has('--verbose'), hasHookEvents: has('--include-hook-events') },
  };
}

/** Whatever format the user asked for, Cay reads the full stream: only there does a failed hook show. */
export function legArguments(settingsPath: string, lasting: readonly string[], start: readonly string[]): string[] {
  const stream = ['--output-format', 'stream-json', '--verbose', '--include-hook-events'];
  return ['--settings', settingsPath, '--print', ...stream, ...lasting, ...start];
}

export const resumeArguments = (sessionId: string): string[] => [`--resume=${sessionId}`];

/** Loads the settings, runs their SessionStart hooks and exits, with no call to the model. */
export function checkArguments(settingsPath: string): string[] {
  return ['--settings', settingsPath, '--setting-sources', '', '--init-only'];
}
