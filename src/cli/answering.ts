import type { Answer } from '../core/commands.ts';
import type { Request } from '../core/model.ts';
import { errorMessage, oneLine } from '../core/text.ts';
import type { Environment } from '../hub/environment.ts';
import { shortId } from './listing.ts';
import { print, printJson } from './output.ts';
import { withHub } from './with-hub.ts';

export async function answerRequest(
  environment: Environment,
  prefix: string,
  { json }: { readonly json?: boolean },
  done: string,
  answerFor: (request: Request) => Answer,
): Promise<void> {
  if (environment.variables.CLAUDECODE) {
    throw new Error(
      'Only a person answers requests, and this shell is inside Claude Code. Use the island or another terminal.',
    );
  }
  await withHub(environment, async (client) => {
    const request = await client.call({ type: 'find', prefix }).catch((error) => {
      throw new Error(`${errorMessage(error)} \`cay pending\` lists what is waiting.`);
    });
    const answer = answerFor(request);
    await client.call({ type: 'answer', id: request.id, answer });
    if (json) printJson({ id: request.id, answer });
    else print(`${done} ${shortId(request.id)}: ${oneLine(request.summary, 200)}`);
  });
}
