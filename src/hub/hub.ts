import { randomBytes } from 'node:crypto';
import type { Server } from 'node:http';
import { dirname } from 'node:path';
import { HOOK_PATH } from '../claude/entries.ts';
import { Store } from '../core/store.ts';
import { errorMessage } from '../core/text.ts';
import { BrowserKeys } from './clients/browser-keys.ts';
import { commandHandlers } from './clients/handlers.ts';
import { servePage } from './clients/page.ts';
import { openPeer } from './clients/peer.ts';
import { type Attach, ClientSockets } from './clients/sockets.ts';
import { Connector } from './connect/connector.ts';
import { LiveConnections } from './connect/live-connections.ts';
import { writeRecords } from './connect/records.ts';
import { hasOwnHost, refusalOfHook, refuse } from './door.ts';
import { type Environment, fixedPort, pathsOf } from './environment.ts';
import { FollowUps } from './follow-ups.ts';
import { Hooks } from './hooks.ts';
import { closeServer, type Handlers, listenOnLoopback, listenPrivately } from './listeners.ts';
import { openLog } from './log.ts';
import { PreferencesFile } from './preferences-file.ts';
import { logRequests } from './request-log.ts';
import { showDeferredCalls } from './runs/inbox-cards.ts';
import { watchTerminalAnswers } from './sessions/terminal-answers.ts';
import { SessionTracker } from './sessions/tracker.ts';
import { systemClock } from './system-clock.ts';
import { ensureToken } from './tokens.ts';

export interface Hub {
  readonly port: number;
  readonly store: Store;
  readonly attach: Attach;
  /** What went wrong while starting, for the person to read. */
  readonly warnings: readonly string[];
  /** A link that opens the island in a browser, once. */
  link(): string;
  /** Releases every hold with no decision and parks the hooks. */
  stop(): Promise<void>;
}

/** Throws AlreadyRunning when the folder has a hub. */
export async function startHub(environment: Environment, hasDesktop = false): Promise<Hub> {
  const paths = pathsOf(environment);
  const log = openLog(paths.log);
  const warnings: string[] = [];
  const store = new Store(systemClock, () => randomBytes(12).toString('hex'));
  const warn = (text: string): void => {
    warnings.push(text);
    log.write(text);
    store.notify({ tone: 'warning', text });
  };
  const connector = new Connector(environment, warn);
  const preferences = new PreferencesFile(environment, store, systemClock);
  const connections = new LiveConnections(environment, connector, store);
  const tracker = new SessionTracker(store, systemClock, dirname(environment.settingsPath));
  const hooks = new Hooks(store, tracker, new FollowUps(store, tracker, systemClock), log);
  const keys = new BrowserKeys(Date.now);
  const link = (): string => `http://127.0.0.1:${port}/#${keys.issueTicket()}`;
  const commands = commandHandlers({ store, tracker, connections, preferences, log, link, hasDesktop });
  const attach: Attach = (surface, send) => openPeer(store, commands, surface, send);
  const servers: Server[] = [];
  let stopped: Promise<void> | undefined;
  let port = 0;

  const sockets = await connector.exclusively(async (records) => {
    const clients = new ClientSockets(await ensureToken(paths.decidingToken), keys, attach);
    await connections.loadToken();
    const handlers: Handlers = {
      upgrade: (request, socket, head) => clients.upgrade(request, socket, head),
      request(request, response) {
        if (!hasOwnHost(request)) return refuse(response, 403);
        if (request.url !== HOOK_PATH) return void servePage(request, response, environment.dist, keys);
        const refusal = refusalOfHook(request, connections.reportingToken);
        if (refusal) refuse(response, refusal);
        else if (stopped) response.end();
        else hooks.handle(request, response);
      },
    };
    try {
      servers.push(await listenPrivately(paths.socket, environment.platform, handlers));
      await preferences.load(warn);
      const fixed = fixedPort(environment);
      const loopback = await listenOnLoopback(fixed ?? records.port ?? 0, fixed !== undefined, handlers);
      servers.push(loopback.server);
      port = loopback.port;
      if (records.port !== port) await writeRecords(paths.connections, { ...records, port });
      await connections.start({ ...records, port }, port);
      return clients;
    } catch (error) {
      await Promise.all(servers.map(closeServer));
      throw error;
    }
  });
  const undos = [
    watchTerminalAnswers(store, tracker, systemClock),
    logRequests(store, log),
    showDeferredCalls(store, environment),
  ];

  async function stop(): Promise<void> {
    await connections.stop().catch((error) => log.write(`could not park the hooks: ${errorMessage(error)}`));
    store.clear();
    for (const undo of undos) undo();
    tracker.stop();
    sockets.close();
    await Promise.all(servers.map(closeServer));
    await log.flush();
  }
  return { port, store, attach, warnings, link, stop: () => (stopped ??= stop()) };
}
