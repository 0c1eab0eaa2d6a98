/** Makes the hub's parts and introduces them to each other. Nothing here listens or writes yet. */
import { randomBytes } from 'node:crypto';
import { dirname } from 'node:path';
import { Store } from '../core/store/store.ts';
import { systemClock as clock } from '../link/system-clock.ts';
import { welcomeWith } from './connect/arrivals.ts';
import { Connector } from './connect/connector.ts';
import { LiveConnections } from './connect/live-connections.ts';
import { LastingRules } from './history/lasting-rules.ts';
import { HistoryRecorder } from './history/recorder.ts';
import { FollowUps } from './hooks/follow-ups.ts';
import { Guard } from './hooks/guard.ts';
import { Replies } from './hooks/replies.ts';
import { RequestLog } from './hooks/request-log.ts';
import { riskChecking } from './hooks/risks.ts';
import type { HookParts } from './hooks/take-hook.ts';
import { type Environment, pathsOf } from './machine/environment.ts';
import { openLog } from './machine/log.ts';
import { PreferencesFile } from './preferences-file.ts';
import { SessionTerminals } from './sessions/session-terminals.ts';
import { SessionTracker } from './sessions/tracker.ts';

export interface Parts extends HookParts {
  readonly connector: Connector;
  readonly connections: LiveConnections;
  readonly preferences: PreferencesFile;
  readonly history: HistoryRecorder;
  readonly warnings: readonly string[];
  readonly warn: (text: string) => void;
}

export function makeParts(environment: Environment): Parts {
  const paths = pathsOf(environment);
  const log = openLog(paths.log);
  const store = new Store(clock, () => randomBytes(12).toString('hex'));
  const warnings: string[] = [];
  const warn = (text: string): void => {
    warnings.push(text);
    log.write(text);
    store.notify({ tone: 'warning', text });
  };
  const connector = new Connector(environment, warn);
  const connections = new LiveConnections(environment, connector, store);
  const tracker = new SessionTracker(store, clock, dirname(environment.settingsPath));
  const terminals = new SessionTerminals(environment, store, tracker, clock);
  const loadChecker = riskChecking(environment, store);
  return {
    log,
    store,
    warnings,
    warn,
    connector,
    connections,
    tracker,
    terminals,
    loadChecker,
    preferences: new PreferencesFile(environment, store, clock),
    requestLog: new RequestLog(store, log, environment),
    followUps: new FollowUps(store, tracker, clock),
    replies: new Replies({ store, tracker, terminals, clock }),
    guard: new Guard(store, loadChecker),
    rules: new LastingRules(environment, warn),
    history: new HistoryRecorder(store, paths.history, log),
    welcome: welcomeWith(environment, connections, tracker),
  };
}
