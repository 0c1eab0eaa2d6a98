import type { Undo } from './clock.ts';
import type { Command, Result } from './commands.ts';
import {
  applyChange,
  type Change,
  type ClientMessage,
  CONTRACT_VERSION,
  EMPTY_STATE,
  type HubMessage,
  type State,
} from './contract.ts';

export type LinkStatus =
  { readonly type: 'connecting' | 'online' } | { readonly type: 'offline'; readonly reason: string };

/** A mirror of the hub's state over any transport: IPC, a WebSocket or a call in the same process. */
export class Client {
  state: State = EMPTY_STATE;
  status: LinkStatus = { type: 'connecting' };
  readonly #send: (message: ClientMessage) => void;
  readonly #listeners = new Set<(changes: readonly Change[]) => void>();
  readonly #calls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastCall = 0;

  constructor(send: (message: ClientMessage) => void) {
    this.#send = send;
  }

  /** The listener runs after `state` or `status` has changed. */
  subscribe(listener: (changes: readonly Change[]) => void): Undo {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A command given while offline is refused, never queued. */
  call<Sent extends Command>(command: Sent): Promise<Result<Sent['type']>> {
    return new Promise((resolve, reject) => {
      if (this.status.type !== 'online') throw new Error('Cay is not running.');
      this.#calls.set(++this.#lastCall, { resolve, reject });
      this.#send({ call: this.#lastCall, command });
    });
  }

  receive(message: HubMessage): void {
    switch (message.type) {
      case 'snapshot':
        if (message.version !== CONTRACT_VERSION) {
          const versions = `The running Cay speaks version ${message.version} and this client version ${CONTRACT_VERSION}.`;
          return this.drop(`${versions} Update the older of the two and restart Cay.`);
        }
        this.status = { type: 'online' };
        return this.#update(message.state, []);
      case 'changes':
        if (this.status.type === 'online')
          this.#update(message.changes.reduce(applyChange, this.state), message.changes);
        return;
      case 'result':
        this.#calls.get(message.call)?.resolve(message.value);
        return void this.#calls.delete(message.call);
      case 'error':
        this.#calls.get(message.call)?.reject(new Error(message.message));
        return void this.#calls.delete(message.call);
    }
  }

  drop(reason: string): void {
    if (this.status.type === 'offline') return;
    this.status = { type: 'offline', reason };
    for (const call of this.#calls.values()) call.reject(new Error(reason));
    this.#calls.clear();
    this.#update(EMPTY_STATE, []);
  }

  #update(state: State, changes: readonly Change[]): void {
    this.state = state;
    for (const listener of this.#listeners) listener(changes);
  }
}
