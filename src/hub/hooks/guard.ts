import { actionOf, askAbout, isReadOnlyTool, STOP_TURN } from '../../claude/guard.ts';
import type { ToolUse } from '../../claude/tools.ts';
import type { Origin } from '../../core/events.ts';
import { type GuardLevel, guardFor } from '../../core/guard.ts';
import type { Store } from '../../core/store/store.ts';
import type { LoadRiskChecker } from './risks.ts';

/** Answers a call that is about to start. It never waits for a person, and never allows. */
export class Guard {
  readonly #store: Store;
  readonly #loadChecker: LoadRiskChecker;

  constructor(store: Store, loadChecker: LoadRiskChecker) {
    this.#store = store;
    this.#loadChecker = loadChecker;
  }

  /** The response that ends the turn, when a person has asked for that. */
  stopFor({ sessionId }: Origin): string | undefined {
    return this.#store.peek(sessionId)?.isStopping ? STOP_TURN : undefined;
  }

  /** Undefined at once when the session has no guard. */
  responseTo(use: ToolUse, { sessionId, cwd, host }: Origin): Promise<string | undefined> | undefined {
    const { guards } = this.#store.shared.preferences;
    if (guards.all === 'follow' && Object.keys(guards.projects).length === 0) return undefined;
    const session = this.#store.session(sessionId);
    const level = guardFor(guards, { ...session, cwd: session?.cwd || cwd });
    // In a script, asking would be denying.
    return level === 'follow' || (host ?? session?.host) === 'headless' ? undefined : this.#check(level, use, cwd);
  }

  async #check(level: GuardLevel, use: ToolUse, cwd: string | undefined): Promise<string | undefined> {
    const { assess, isReadOnlyCommand } = await this.#loadChecker();
    const action = actionOf(use);
    const [risk] = assess(action, cwd);
    if (risk) return askAbout(risk.reason);
    const isReadOnly = isReadOnlyTool(use) || (action?.type === 'shell' && isReadOnlyCommand(action.text));
    return level === 'everything' && !isReadOnly ? askAbout('this call is not read-only') : undefined;
  }
}
