#!/usr/bin/env node
import { Argument, Command, Help, Option } from 'commander';
import { description, version } from '../../package.json';
import { GUARD_LEVELS } from '../core/guard.ts';
import { SCOPES } from '../core/offers.ts';
import { errorMessage } from '../core/text.ts';
import { readEnvironment } from '../hub/machine/environment.ts';
import { type AllowOptions, allowAnswer, chooseAnswer } from './answer-words.ts';
import { answerRequest } from './commands/answer.ts';
import type { ConnectOptions } from './commands/connect.ts';

import { listPending, showRequest } from './commands/pending.ts';

import { focus, listSessions, stop } from './commands/sessions.ts';
import { watch } from './commands/watch.ts';
import { type JsonOption, printError } from './output.ts';
import { addRunCommands } from './run/commands.ts';
import { withHub } from './with-hub.ts';

const environment = readEnvironment(process.env, __dirname);

// The hub and the settings editor load only for the commands that need them.
const cay = new Command('cay')
  .description(`${description}\nWith no command, starts the desktop app.`)
  .version(version)
  .configureHelp({ subcommandTerm: (each) => new Help().subcommandTerm(each).replace(' [options]', '') })
  .addHelpText('after', '\n`cay help COMMAND` lists its options.')
  .showHelpAfterError('`cay --help` lists the commands.');

const command = (usage: string, summary: string): Command =>
  cay.command(usage).description(summary).option('--json', 'print JSON, for scripts');

cay
  .command('serve')
  .description("run the hub without a desktop, and print the island's address for a browser")
  .action(async () => (await import('./commands/serve.ts')).serve(environment));

cay
  .command('demo')
  .description('play scripted sessions in a throwaway folder; touches no settings')
  .action(async () => (await import('./commands/demo.ts')).demo(environment));

command('connect', "add Cay's hooks to Claude Code's settings")
  .option('--config-dir <folder>', "Claude Code's folder, if not CLAUDE_CONFIG_DIR or ~/.claude")
  .option('--relayed', 'use command hooks that hold no token or port')
  .option('--no-relayed', 'let Cay choose the kind of hooks again')
  .action(async (options: ConnectOptions) => (await import('./commands/connect.ts')).connect(environment, options));

command('disconnect', "take Cay's hooks out of every settings file that has them")
  .option('--config-dir <folder>', 'only the settings in this folder')
  .action(async (options: ConnectOptions) => (await import('./commands/connect.ts')).disconnect(environment, options));

command('doctor [id]', "check each link to Claude Code, or tell one request's story").action(
  async (id: string | undefined, { json = false }: JsonOption) => {
    const { doctor, tellStory } = await import('./commands/doctor.ts');
    return id === undefined ? doctor(environment, json) : tellStory(environment, id, json);
  },
);

command('sessions', 'list the sessions and what each is doing').action(({ json = false }: JsonOption) =>
  withHub(environment, (client) => listSessions(client, json)),
);

command('pending', 'list the requests that wait for an answer, oldest first').action(({ json = false }: JsonOption) =>
  withHub(environment, (client) => listPending(client, json)),
);

command('show <id>', 'print the whole of a request').action((id: string, { json = false }: JsonOption) =>
  withHub(environment, (client) => showRequest(client, id, json)),
);

command('watch', 'print each change as a line of JSON').action(() => withHub(environment, watch));

command('allow <id>', 'allow a request or approve a plan; the start of its id is enough')
  .option('--risky', 'allow it though it is flagged')
  .option('--always', 'also make the lasting change that `cay show` describes')
  .addOption(new Option('--scope <scope>', 'where --always keeps it').choices(SCOPES))
  .addOption(
    new Option('--command <edited>', 'run this instead of the command that was asked for').conflicts([
      'always',
      'scope',
    ]),
  )
  .addOption(
    new Option('--mode <mode>', 'for a plan: default, acceptEdits or auto').conflicts(['always', 'scope', 'command']),
  )
  .action((id: string, options: JsonOption & AllowOptions) =>
    answerRequest(environment, id, options, (request) => allowAnswer(request, options)),
  );

command('deny <id>', 'deny a request, or send feedback on a plan')
  .option('--message <text>', 'the reason, which Claude reads')
  .option('--stop', 'also end the turn; Claude then reads no reason')
  .action((id: string, { message, stop, json }: JsonOption & { message?: string; stop?: boolean }) =>
    answerRequest(environment, id, { json }, () => ({ type: 'deny', message, stop })),
  );

command(
  'answer <id> <answers...>',
  'answer questions: one argument each, with several choices joined by commas',
).action((id: string, texts: string[], options: JsonOption) =>
  answerRequest(environment, id, options, (request) => chooseAnswer(request, texts)),
);

command('reply <id> <text...>', 'reply to a session whose turn has ended').action(
  (id: string, words: string[], options: JsonOption) =>
    answerRequest(environment, id, options, () => ({ type: 'reply', text: words.join(' ') })),
);

cay
  .command('focus <id>')
  .description("go to a session's terminal; its label or a request's id will do")
  .action((id: string) => focus(environment, id));

cay
  .command('stop <id>')
  .description('stop a working session before its next tool call')
  .action((id: string) => stop(environment, id));

command('guard', 'show or set what Cay asks about beyond what Claude Code does')
  .addArgument(
    new Argument('[level]', '"inherit" gives a project the level for all sessions again').choices([
      ...GUARD_LEVELS,
      'inherit',
    ]),
  )
  .option('--project [folder]', 'only for this project; the current folder if none is given')
  .action(async (level, options) => (await import('./commands/guard.ts')).guard(environment, level, options));

command('history [words...]', 'search past requests and their outcomes, newest first')
  .option('--limit <count>', 'how many to print at most', '100')
  .option('--clear', 'delete the whole history')
  .action(async (words: string[], options) =>
    (await import('./commands/history.ts')).history(environment, words, options),
  );

command('rules', 'list the lasting rules that Always added')
  .option('--revoke <id>', 'take that rule out of its settings file')
  .action(async (options) => (await import('./commands/rules.ts')).rules(environment, options));

addRunCommands(cay, environment);

// A reader such as `head` may close the pipe, and a closed terminal must not stop a hub from parking its hooks.
process.stdout.on('error', () => process.argv[2] === 'watch' && process.exit());

// On Electron's binary, commander would take the script for the first argument.
const running =
  process.argv.length > 2
    ? cay.parseAsync(process.argv, { from: 'node' })
    : import('./commands/desktop.ts').then(({ startDesktop }) => startDesktop(environment));
running.catch((error) => {
  printError(errorMessage(error));
  process.exitCode = 1;
});
