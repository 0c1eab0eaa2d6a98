import { type Check, fault, note, ok } from '../../core/doctor.ts';
import type { Session } from '../../core/model.ts';
import type { Caller } from '../clients/peer.ts';
import { Connector } from '../connect/connector.ts';
import { readRecords } from '../connect/records.ts';
import { readAllScopes } from '../connect/scopes.ts';
import { type Environment, pathsOf } from '../machine/environment.ts';
import { checkClaude, checkFileModes, checkSurfaces } from './machine-checks.ts';
import { redact } from './redact.ts';
import { checkFile, checkHooksAreOn, checkModes, checkOtherHooks } from './settings-checks.ts';

export interface RunningHub {
  readonly port: number;
  readonly connector: Connector;
  readonly sessions: readonly Session[];
  readonly callers: readonly Caller[];
}

/** Where the question was asked: the settings that `claude` would read there. */
export interface AskedFrom {
  readonly settingsPath?: string;
  readonly project?: string;
}

/** Checks each link from Claude Code to a person. `hub` is the running hub, or why none was reached. */
export async function examine(
  environment: Environment,
  hub: RunningHub | Check,
  { settingsPath = environment.settingsPath, project }: AskedFrom,
): Promise<Check[]> {
  const running = 'port' in hub ? hub : undefined;
  const { sessions = [], callers = [] } = running ?? {};
  const damage: Check[] = [];
  const warn = (text: string): void => void damage.push(note('Stored data', text));
  const connector = running?.connector ?? new Connector(environment, warn);
  const { files } = await readRecords(pathsOf(environment).connections, warn);
  const connected = files.map((file) => file.settingsPath);
  const cwds = [project ?? '', ...sessions.map(({ cwd }) => cwd)].filter(Boolean);
  const scopes = await readAllScopes(environment, [...new Set([settingsPath, ...connected])], [...new Set(cwds)]);

  const unconnected = (files.length > 0 ? note : fault)(
    'Entries',
    `${settingsPath} is not connected.`,
    'Run `cay connect`.',
  );
  const [claude, ofFiles, modes] = await Promise.all([
    checkClaude(environment),
    Promise.all(
      files.map((file) =>
        checkFile(environment, file.settingsPath, connector.inspect(file, files, running?.port), Boolean(running)),
      ),
    ),
    checkFileModes(environment, connected),
  ]);
  const checks = [
    claude,
    'port' in hub ? ok('Hub', `Cay is running, on port ${hub.port}.`) : hub,
    connected.includes(settingsPath) ? [] : unconnected,
    ...ofFiles,
    checkHooksAreOn(scopes),
    checkOtherHooks(scopes),
    checkModes(scopes, sessions),
    modes,
    checkSurfaces(callers),
  ];
  const hide = (text: string): string => redact(text, environment.home);
  return [...checks.flat(), ...damage].map(({ text, fix, ...check }) => ({
    ...check,
    text: hide(text),
    fix: fix && hide(fix),
  }));
}
