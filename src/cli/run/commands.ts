import { type Command, Option } from 'commander';
import type { Environment } from '../../hub/machine/environment.ts';
import type { RunOptions } from './actions.ts';

export function addRunCommands(cay: Command, environment: Environment): void {
  cay
    .command('run')
    .description('run `claude -p`, and stop at each gated call until a person answers it')
    .usage('--gate <rule>... [--detach] -- <claude arguments...>\n       cay run --resume <id> [--wait]')
    .argument('[claude arguments...]', "Claude Code's own, after --")
    .option(
      '--gate <rule>',
      "a permission rule, such as 'Bash(git push *)'; repeat it for more",
      (rule: string, rules: string[] | undefined) => [...(rules ?? []), rule],
    )
    .option('--detach', "at a gated call, print the run's id and exit with status 75")
    .addOption(new Option('--resume <id>', 'go on with a run, or exit with 75 if it still waits').conflicts('gate'))
    .addOption(new Option('--wait', 'with --resume: wait for answers instead of exiting').conflicts('detach'))
    .action(async (args: string[], options: RunOptions) =>
      (await import('./actions.ts')).runGated(environment, args, options),
    );

  const runs = cay
    .command('runs')
    .description('list the gated runs that have not ended; `cay runs cancel <id>` ends one')
    .option('--json', 'print JSON, for scripts');
  const wantsJson = (): boolean => runs.opts().json === true;
  runs.action(async () => (await import('./actions.ts')).listRuns(environment, wantsJson()));
  runs
    .command('cancel <id>')
    .description('end a run; its waiting call never runs')
    .action(async (id: string) => (await import('./actions.ts')).cancelRun(environment, id, wantsJson()));
}
