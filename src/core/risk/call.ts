/** What the bash and PowerShell readers make of a command, and what the rules see of it. */

/** Stands for text that is known only when the command runs. */
export const UNKNOWN = '\uFFFD';

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** Where a value came from. It follows the value through pipes, variables and files. */
export type Taint = 'download' | 'encoded' | 'secret' | 'environment' | 'files';

export interface Value {
  readonly text: string;
  readonly taints: readonly Taint[];
}

export interface Argument extends Value, Extent {}

/** The state of one shell. */
export interface ShellScope {
  cwd: string;
  /** A loop variable or an array has several values. */
  readonly variables: Map<string, readonly Value[]>;
}

export interface Call extends Extent {
  /** In lower case, without folder, version or Windows extension. */
  readonly program: string;
  readonly args: readonly Argument[];
  readonly input: Value | undefined;
  readonly scope: ShellScope;
}

export const DOWNLOADED: Value = { text: UNKNOWN, taints: ['download'] };

export const plain = (text: string): Value => ({ text, taints: [] });

export const taintsOf = (values: readonly (Value | undefined)[]): Taint[] => [
  ...new Set(values.flatMap((value) => value?.taints ?? [])),
];

export function joined(values: readonly Value[], separator: string): Value {
  const texts = values.map(({ text }) => text).filter(Boolean);
  return { text: texts.join(separator), taints: taintsOf(values) };
}

export function joinedArguments(args: readonly Argument[]): Argument {
  return { ...joined(args, ' '), start: args[0]?.start ?? 0, end: args.at(-1)?.end ?? 0 };
}

export const linesOf = (value: Value): Value[] =>
  value.text.split('\n').flatMap((text) => (text ? [{ text, taints: value.taints }] : []));

export const childScope = (scope: ShellScope, cwd = scope.cwd): ShellScope => ({
  cwd,
  variables: new Map(scope.variables),
});

export const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Turns `{ 'a b': x }` into a map with x under both names. */
export function byName<Entry>(table: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(table).flatMap(([keys, entry]) => keys.split(/\s+/).map((key) => [key, entry])));
}

export const isOption = ({ text }: Value): boolean => text.length > 1 && text.startsWith('-');

export const hasOption = (call: Call, pattern: RegExp): boolean => call.args.some(({ text }) => pattern.test(text));

/** The arguments that are neither options nor the values of the options in `valued`. */
export function operandsOf(args: readonly Argument[], valued?: RegExp): Argument[] {
  const dashes = args.findIndex(({ text }) => text === '--');
  return args.filter(
    (arg, index) => (dashes >= 0 && index > dashes) || !(isOption(arg) || valued?.test(args[index - 1]?.text ?? '')),
  );
}

/** The values given as `--name value` or `--name=value`. */
export function optionValues(args: readonly Argument[], name: RegExp): Argument[] {
  return args.flatMap((arg, index) => {
    const equals = arg.text.indexOf('=');
    if (equals > 0) return name.test(arg.text.slice(0, equals)) ? [{ ...arg, text: arg.text.slice(equals + 1) }] : [];
    return name.test(arg.text) ? args.slice(index + 1, index + 2) : [];
  });
}
