import type { Undo } from '../../core/clock.ts';
import { STOP_SIGNALS } from '../../hub/machine/signals.ts';

/** The first signal that asks this process to stop. Making one keeps those signals from ending the process. */
export class Interruption {
  signal: NodeJS.Signals | undefined;
  readonly #listeners = new Set<(signal: NodeJS.Signals) => void>();

  constructor() {
    for (const signal of STOP_SIGNALS) {
      // The library that writes files takes a signal for the end, and deletes a file that is still being written.
      process.removeAllListeners(signal).on(signal, () => {
        if (this.signal) return;
        this.signal = signal;
        for (const listener of this.#listeners) listener(signal);
      });
    }
  }

  subscribe(listener: (signal: NodeJS.Signals) => void): Undo {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
