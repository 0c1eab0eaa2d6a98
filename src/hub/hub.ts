import type { Server } from 'node:http';
import { HOOK_PATH } from '../claude/settings/entries.ts';
import type { Store } from '../core/store/store.ts';
import { errorMessage } from '../core/text.ts';
import { PROOF_PATH } from '../link/proof.ts';
import { systemClock } from '../link/system-clock.ts';
import { BrowserKeys } from './clients/browser-keys.ts';
import { commandHandlers } from './clients/handlers.ts';
import { servePage } from './clients/page.ts';
import { type Caller, openPeer } from './clients/peer.ts';
import { prove } from './clients/proof.ts';
import { type Attach, ClientSockets } from './clients/sockets.ts';
import { writeRecords } from './connect/records.ts';
import { takeHook } from './hooks/take-hook.ts';
import { type Environment, fixedPort, pathsOf } from './machine/environment.ts';
import { makeParts } from './parts.ts';
import { showDeferredCalls } from './runs/inbox-cards.ts';
import { hasOwnHost, refusalOfHook, refuse } from './server/door.ts';
import { closeServer, type Handlers, listenOnLoopback, listenPrivately } from './server/listeners.ts';
import { ensureToken } from './server/tokens.ts';
import { watchTerminalAnswers } from './sessions/terminal-answers.ts';

export interface Hub {
  readonly port: number;
  readonly store: Store;
  readonly attach: Attach;
  /** Resolves once the hooks are back in the settings. The hub answers before that. */
  readonly wired: Promise<void>;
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
  const parts = makeParts(environment);
  const { store, log, connector, connections, tracker, warnings } = parts;
  const callers = new Set<Caller>();
  const keys = new BrowserKeys(Date.now);
  const link = (): string => `http://127.0.0.1:${port}/#${keys.issueTicket()}`;
  const commands = commandHandlers({
    ...parts,
    link,
    hasDesktop,
    async examine(askedFrom) {
      const [{ examine }] = await Promise.all([import('./doctor/doctor.ts'), connections.review()]);
      const { sessions } = store.snapshot();
      return examine(environment, { port, connector, sessions, callers: [...callers] }, askedFrom);
    },
  });
  const attach: Attach = (surface, send) => openPeer(store, commands, callers, surface, send);
  const servers: Server[] = [];
  let stopped: Promise<void> | undefined;
  let port = 0;

  const sockets = await connector.exclusively(async (records) => {
    const decidingToken = await ensureToken(paths.decidingToken);
    const clients = new ClientSockets(decidingToken, keys, attach);
    await connections.loadToken();
    const handlers: Handlers = {
      upgrade: (request, socket, head) => clients.upgrade(request, socket, head),
      request(request, response) {
        if (!hasOwnHost(request)) return refuse(response, 403);
        if (request.url === PROOF_PATH) return prove(request, response, [decidingToken, connections.reportingToken]);
        if (request.url !== HOOK_PATH) return void servePage(request, response, environment.dist, keys);
        const refusal = refusalOfHook(request, connections.reportingToken);
        if (refusal) refuse(response, refusal);
        else if (stopped) response.end();
        else takeHook(parts, request, response);
      },
    };
    try {
      servers.push(await listenPrivately(paths.socket, environment.platform, handlers));
      await parts.preferences.load(parts.warn);
      const fixed = fixedPort(environment);
      const loopback = await listenOnLoopback(fixed ?? records.port ?? 0, fixed !== undefined, handlers);
      servers.push(loopback.server);
      port = loopback.port;
      if (records.port !== port) await writeRecords(paths.connections, Object.assign(records, { port }));
      return clients;
    } catch (error) {
      await Promise.all(servers.map(closeServer));
      throw error;
    }
  });
  const wired = connections
    .start(port)
    .catch((error) => parts.warn(`The hooks could not be put back: ${errorMessage(error)}`));
  const undos = [
    watchTerminalAnswers(store, tracker, systemClock),
    parts.requestLog.start(),
    showDeferredCalls(store, environment, parts.loadChecker),
  ];

  async function stop(): Promise<void> {
    await connections.stop().catch((error) => log.write(`could not park the hooks: ${errorMessage(error)}`));
    store.clear();
    for (const undo of undos) undo();
    tracker.stop();
    sockets.close();
    await Promise.all(servers.map(closeServer));
    await parts.history.stop();
    await log.flush();
  }
  return { port, store, attach, wired, warnings, link, stop: () => (stopped ??= stop()) };
}
