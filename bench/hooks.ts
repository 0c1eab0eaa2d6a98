/** Posts hook events as Claude Code does. Cay and its baselines get them from this one client. */
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { FORWARDED } from '../src/claude/settings/entries.ts';
import { type Payload, until, type World } from './harness.ts';
import { onTestFinished } from './scope.ts';

export interface Endpoint {
  readonly url: string;
  readonly headers: Record<string, string>;
}

/** Resolves with the hook's answer. */
export type Post = (body: Payload | Buffer, headers?: Endpoint['headers']) => Promise<string>;

export const encode = (payload: Payload): Buffer => Buffer.from(JSON.stringify(payload));

/** The HTTP hook that Cay has installed. */
export async function endpointOf(world: World): Promise<Endpoint> {
  const { url, headers } = await until(() => world.hookFor('PermissionRequest'), 'the hooks');
  return { url, headers: { ...headers, [FORWARDED.entrypoint.header]: 'cli', 'Content-Type': 'application/json' } };
}

export function poster({ url, headers }: Endpoint): Post {
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => agent.destroy());
  return (body, more) => {
    const answer = new Promise<string>((resolve, reject) => {
      request(url, { method: 'POST', agent, headers: { ...headers, ...more } }, (response) => {
        if (response.statusCode === 200) resolve(text(response));
        else reject(new Error(`The hook was answered with ${response.resume().statusCode}.`));
      })
        .on('error', reject)
        .end(Buffer.isBuffer(body) ? body : encode(body));
    });
    answer.catch(() => {}); // a row may leave a request held
    return answer;
  };
}

/** Hands the request on show back to the terminal. */
export async function dismiss({ client }: World): Promise<void> {
  const id = await until(() => client.state.currentId, 'a request');
  await client.call({ type: 'answer', id, answer: { type: 'terminal' } });
}
