import type { Diff } from './body.ts';
import type { Session } from './model.ts';

export interface Task {
  readonly id: string;
  readonly subject?: string;
  readonly status?: 'pending' | 'doing' | 'done' | 'deleted';
}

/** What a finished tool call leaves to be seen. */
export type Trace =
  | { readonly type: 'edit'; readonly path: string; readonly diff: Diff; readonly isCut: boolean }
  | { readonly type: 'output'; readonly command: string; readonly tail: string }
  | { readonly type: 'tasks'; readonly tasks: readonly Task[]; readonly isWholeList: boolean };

/** More about a session than the list needs, fetched by id when it is opened. */
export interface SessionDetail {
  /** Oldest first. */
  readonly steps: readonly string[];
  readonly edit?: Extract<Trace, { type: 'edit' }>;
  readonly output?: Extract<Trace, { type: 'output' }>;
}

const KEPT_STEPS = 6;
const MAX_TASKS = 500;

/** The little that is kept of what a session has done. */
export class Activity {
  detail: SessionDetail = { steps: [] };
  taskProgress: Session['tasks'];
  readonly #tasks = new Map<string, Task>();

  step(step: string): void {
    this.detail = { ...this.detail, steps: [...this.detail.steps.slice(1 - KEPT_STEPS), step] };
  }

  trace(trace: Trace): void {
    if (trace.type !== 'tasks') {
      this.detail = { ...this.detail, [trace.type]: trace };
      return;
    }
    const isNewList =
      trace.tasks.some(({ id }) => !this.#tasks.has(id)) && this.taskProgress?.done === this.taskProgress?.total;
    if (trace.isWholeList || isNewList) this.#tasks.clear();
    for (const { id, subject, status } of trace.tasks) {
      const known = this.#tasks.get(id);
      if (status === 'deleted') this.#tasks.delete(id);
      else if (known || this.#tasks.size < MAX_TASKS)
        this.#tasks.set(id, { id, subject: subject ?? known?.subject, status: status ?? known?.status });
    }
    const tasks = [...this.#tasks.values()];
    const done = tasks.filter(({ status }) => status === 'done').length;
    const current = tasks.find(({ status }) => status === 'doing')?.subject;
    this.taskProgress = tasks.length > 0 ? { done, total: tasks.length, current } : undefined;
  }
}
