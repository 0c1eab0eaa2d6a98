import { rulesAgainst } from '../../claude/settings/scopes.ts';
import type { Undo } from '../../core/clock.ts';
import type { Origin, Report } from '../../core/events.ts';
import type { Outcome } from '../../core/model.ts';
import { RecentMap } from '../../core/recent-map.ts';
import { MAX_HELD, type Store } from '../../core/store/store.ts';
import { shortId } from '../../core/text.ts';
import { readAllScopes } from '../connect/scopes.ts';
import type { Environment } from '../machine/environment.ts';
import type { Log } from '../machine/log.ts';

function ending(ran: boolean, outcome: Outcome | undefined): string {
  if (ran) return outcome === 'denied' ? 'tool ran: the terminal or another hook had allowed it first' : 'tool ran';
  return outcome === 'allowed'
    ? 'tool did not run: a rule, another hook or an interrupt came first'
    : 'tool did not run';
}

/** Logs each request's life by its id. What a request says stays out: a command can hold a secret. */
export class RequestLog {
  readonly #idsByCall = new RecentMap<string, string>(2 * MAX_HELD);
  readonly #outcomes = new RecentMap<string, Outcome>(2 * MAX_HELD);
  readonly #store: Store;
  readonly #log: Log;
  readonly #environment: Environment;

  constructor(store: Store, log: Log, environment: Environment) {
    this.#store = store;
    this.#log = log;
    this.#environment = environment;
  }

  start(): Undo {
    return this.#store.subscribe((changes) => {
      for (const change of changes) {
        if (change.type === 'request') {
          const { id, tool, sessionId } = change.request;
          this.#log.write(`${id} arrived: ${tool}, from session ${shortId(sessionId)}`);
        }
        if (change.type === 'settled') {
          this.#outcomes.set(change.id, change.outcome);
          this.#log.write(`${change.id} ${change.outcome}${change.by ? ` by ${change.by}` : ''}`);
        }
      }
    });
  }

  held(id: string, isRelayed: boolean): void {
    const callId = this.#store.callOf(id);
    if (callId) this.#idsByCall.set(callId, id);
    this.#log.write(`${id} held ${isRelayed ? 'through the relay' : 'over HTTP'}`);
  }

  passedOver(tool: string, { sessionId, host }: Origin): void {
    const reason = host === 'headless' ? 'it is headless' : 'no surface could answer, or too much is waiting';
    this.#log.write(`- not held: ${tool}, from session ${shortId(sessionId)}: ${reason}`);
  }

  closed(id: string, isDelivered: boolean): void {
    this.#log.write(`${id} ${isDelivered ? 'delivered to the hook' : 'not delivered: the hook had hung up'}`);
  }

  reported(report: Report): void {
    if (report.type !== 'callsEnded') return;
    for (const call of report.calls) {
      const id = this.#idsByCall.get(call.id);
      if (id && this.#idsByCall.delete(call.id)) this.#log.write(`${id} ${ending(report.ran, this.#outcomes.get(id))}`);
    }
  }

  /** Claude Code says neither that a rule stopped an edited command, nor which. */
  async edited(id: string, command: string, cwd: string | undefined): Promise<void> {
    const userPaths = this.#store.shared.connections.map(({ settingsPath }) => settingsPath);
    for (const scope of await readAllScopes(this.#environment, userPaths, cwd ? [cwd] : []))
      for (const rule of rulesAgainst(command, scope))
        this.#log.write(`${id} the edited command matches the ${rule} in ${scope.path}, which overrides an answer`);
  }
}
