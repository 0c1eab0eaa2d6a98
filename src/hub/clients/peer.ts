import * as z from 'zod/mini';
import { type Command, commandSchema, type Result } from '../../core/commands.ts';
import { CONTRACT_VERSION, type HubMessage } from '../../core/contract.ts';
import type { Surface } from '../../core/model.ts';
import type { Store } from '../../core/store/store.ts';
import { errorMessage } from '../../core/text.ts';

/** The hub's end of one client, whatever carries the messages. */
export interface Peer {
  receive(message: unknown): void;
  close(): void;
}

export interface Caller {
  readonly surface: Surface;
  /** What it last said of its presence. */
  canAnswer?: boolean;
}

export type CommandHandlers = {
  readonly [Type in Command['type']]: (
    command: Extract<Command, { type: Type }>,
    caller: Caller,
  ) => Result<Type> | Promise<Result<Type>>;
};

const envelope = z.object({ call: z.number(), command: z.unknown() });

async function run(handlers: CommandHandlers, unchecked: unknown, caller: Caller): Promise<unknown> {
  const { data: command, error } = commandSchema.safeParse(unchecked);
  if (!command) {
    const [issue] = error.issues;
    throw new Error(
      `That command's "${issue?.path.join('.') || 'type'}" cannot be taken: ${issue?.message.toLowerCase()}.`,
    );
  }
  // The handler that a command's type picks takes that very command, which the compiler cannot see.
  const handler = handlers[command.type] as (command: Command, caller: Caller) => unknown;
  return handler(command, caller);
}

export function openPeer(
  store: Store,
  handlers: CommandHandlers,
  callers: Set<Caller>,
  surface: Surface,
  send: (message: HubMessage) => void,
): Peer {
  const caller: Caller = { surface };
  callers.add(caller);
  const unsubscribe = store.subscribe((changes) => send({ type: 'changes', changes }));
  send({ type: 'snapshot', version: CONTRACT_VERSION, state: store.snapshot() });
  return {
    receive(message) {
      const { call, command } = envelope.safeParse(message).data ?? { call: 0 };
      run(handlers, command, caller).then(
        (value) => send({ type: 'result', call, value }),
        (error) => send({ type: 'error', call, message: errorMessage(error) }),
      );
    },
    close() {
      unsubscribe();
      callers.delete(caller);
      store.setSurface(caller, false);
      store.pin(caller, null);
    },
  };
}
