import { once } from 'node:events';
import { WebSocket } from 'ws';
import { type Started, until } from '../harness.ts';

export const INSPECTED = { NODE_OPTIONS: '--inspect=127.0.0.1:0' };

/** What a Node process that was started with INSPECTED still holds after a full collection. */
export async function heapMegabytes({ output }: Started): Promise<number> {
  const inspector = new WebSocket(await until(() => /ws:\/\/\S+/.exec(output.stderr)?.[0], 'the inspector'));
  await once(inspector, 'open');
  async function call(method: string): Promise<{ usedSize: number }> {
    inspector.send(JSON.stringify({ id: 1, method }));
    return JSON.parse(String(await once(inspector, 'message').then(([reply]) => reply))).result;
  }
  await call('HeapProfiler.collectGarbage');
  const { usedSize } = await call('Runtime.getHeapUsage');
  inspector.close();
  return usedSize / 2 ** 20;
}
