import { version } from '../../../package.json';
import { hookSwitchIn } from '../../claude/settings/scopes.ts';
import { type Check, fault } from '../../core/doctor.ts';
import { errorMessage } from '../../core/text.ts';
import { examine } from '../../hub/doctor/doctor.ts';
import { readStory } from '../../hub/doctor/story.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { HubNotRunning } from '../../link/dial.ts';
import { print, printJson, printTable } from '../output.ts';
import { withHub } from '../with-hub.ts';

const noHub = (error: unknown): Check =>
  error instanceof HubNotRunning
    ? fault('Hub', 'Cay is not running, so prompts stay in the terminal.', 'Start it with `cay` or `cay serve`.')
    : fault('Hub', errorMessage(error), 'If it will not quit, end its process: that releases every request.');

export async function doctor(environment: Environment, json: boolean): Promise<void> {
  const here = { settingsPath: environment.settingsPath, project: process.cwd() };
  const checks = [
    ...(await withHub(environment, (client) => client.call({ type: 'doctor', ...here })).catch((error) =>
      examine(environment, noHub(error), here),
    )),
  ];
  const variable = hookSwitchIn(environment.variables);
  if (variable) checks.push(fault('Hooks allowed', `${variable} turns hooks off in this shell.`, `Unset ${variable}.`));
  if (checks.some(({ status }) => status === 'fault')) process.exitCode = 1;
  if (json) return printJson(checks);
  print(`Cay ${version} on ${environment.platform} ${process.arch}`);
  printTable(
    ['', 'LINK', 'FINDING'],
    checks.map(({ status, name, text, fix }) => [
      status === 'fault' ? 'FAULT' : status,
      name,
      fix ? `${text}\n${fix}` : text,
    ]),
  );
}

export async function tellStory(environment: Environment, prefix: string, json: boolean): Promise<void> {
  const story = await readStory(environment, prefix);
  if (json) return printJson(story);
  print([`Request ${story.id}`, ...story.events.map(({ at, text }) => `${at}  ${text}`)].join('\n'));
}
