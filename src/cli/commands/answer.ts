import type { Answer } from '../../core/commands.ts';
import type { Request } from '../../core/model.ts';
import { objectionTo } from '../../core/offers.ts';
import { errorMessage, oneLine, shortId } from '../../core/text.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { describeAnswer, waysToAnswer } from '../answer-words.ts';
import { print, printError, printJson } from '../output.ts';
import { refuseInsideClaudeCode } from '../persons-only.ts';
import { withHub } from '../with-hub.ts';

export async function answerRequest(
  environment: Environment,
  prefix: string,
  { json, risky }: { readonly json?: boolean; readonly risky?: boolean },
  answerFor: (request: Request) => Answer,
): Promise<void> {
  refuseInsideClaudeCode(environment);
  await withHub(environment, async (client) => {
    const request = await client.call({ type: 'find', prefix }).catch((error) => {
      throw new Error(`${errorMessage(error)} \`cay pending\` lists what is waiting.`);
    });
    const answer = answerFor(request);
    const objection = objectionTo(answer, request);
    if (objection) throw new Error([objection, ...waysToAnswer(request)].join('\n  '));

    const { note } = await client.call({ type: 'answer', id: request.id, answer, acceptsRisks: risky });
    if (note) printError(note);
    if (json) return printJson({ id: request.id, answer, note });
    print(
      `${describeAnswer(request, answer)} ${shortId(request.id)}: ${oneLine(answer.type === 'edit' ? answer.command : request.summary, 200)}`,
    );
  });
}
