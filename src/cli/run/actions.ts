import { presentPermission } from '../../claude/permission.ts';
import { parseInvocation } from '../../claude/run/arguments.ts';
import { gateOf } from '../../claude/run/rules.ts';
import { CONFIG_VARIABLE } from '../../claude/variables.ts';
import { duration, oneLine } from '../../core/text.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { makePrivateFolder } from '../../hub/machine/files.ts';
import { Inbox, standingOf } from '../../hub/runs/inbox.ts';
import { RunGone } from '../../hub/runs/run-files.ts';
import { print, printJson, printTable } from '../output.ts';
import { progress } from './progress.ts';
import { newId, Runner } from './runner.ts';

export interface RunOptions {
  readonly gate?: readonly string[];
  readonly detach?: boolean;
  readonly wait?: boolean;
  readonly resume?: string;
}

const inboxOf = ({ folder }: Environment): Inbox => new Inbox(folder, progress);

async function begin(environment: Environment, args: readonly string[], options: RunOptions): Promise<number> {
  const { gate: rules = [], detach: detaches = false } = options;
  if (rules.length === 0) throw new Error("Give at least one --gate, such as --gate 'Bash(git push *)'.");
  const cwd = process.cwd();
  for (const rule of rules) gateOf(rule, cwd);
  const { lasting, opening, settings, output } = parseInvocation(args);
  const id = newId();
  const place = { cwd, configFolder: environment.variables[CONFIG_VARIABLE] };
  const run = { id, createdAt: Date.now(), ...place, rules, args: lasting, settings, output, detaches, denials: [] };
  await makePrivateFolder(environment.folder);
  return new Runner(environment, inboxOf(environment).files(id), run).begin(run, opening);
}

async function resume(environment: Environment, prefix: string, { detach, wait }: RunOptions): Promise<number> {
  const files = await inboxOf(environment).find(prefix);
  const standing = await standingOf(files);
  if (!standing) throw new RunGone(files.id);
  const { run, state, request } = standing;
  const runner = new Runner(environment, files, { ...run, detaches: !wait && (detach ?? run.detaches) });
  return state === 'waiting' && request && !wait
    ? runner.leaveWaiting(run, request, 'is still waiting')
    : runner.resume();
}

export async function runGated(environment: Environment, args: readonly string[], options: RunOptions): Promise<void> {
  if (options.resume !== undefined && args.length > 0)
    throw new Error('A run resumes with the arguments that it began with. Give --resume no others.');
  process.exitCode = await (options.resume === undefined
    ? begin(environment, args, options)
    : resume(environment, options.resume, options));
}

export async function listRuns(environment: Environment, json: boolean): Promise<void> {
  const inbox = inboxOf(environment);
  const runs = (await inbox.standings(await inbox.ids())).map(({ run, state, request }) => ({
    id: run.id,
    state,
    cwd: run.cwd,
    gates: run.rules,
    createdAt: run.createdAt,
    sessionId: run.stop?.sessionId,
    requestId: request?.id,
    tool: request?.tool,
    summary: request && presentPermission(request, run.cwd).summary,
  }));
  if (json) return printJson(runs);
  if (runs.length === 0) return print('No runs.');
  printTable(
    ['ID', 'STATE', 'AGE', 'FOLDER', 'CALL'],
    runs.map(({ id, state, createdAt, cwd, summary = '' }) => [
      id,
      state,
      duration(Date.now() - createdAt),
      cwd,
      oneLine(summary, 200),
    ]),
  );
}

export async function cancelRun(environment: Environment, prefix: string, json: boolean): Promise<void> {
  const files = await inboxOf(environment).find(prefix);
  await files.remove();
  if (json) printJson({ id: files.id });
  else print(`Cancelled run ${files.id}.`);
}
