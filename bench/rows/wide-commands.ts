/** Each command, with 100 sessions of which ten wait. Connect, disconnect and history have rows of their own. */
import { MODE_HEADER } from '../../src/claude/settings/entries.ts';
import { inSession } from '../events.ts';
import { bashRequest, fixture, type Payload, until } from '../harness.ts';
import { timed } from '../interleave.ts';
import { printed, succeeded } from '../programs.ts';
import type { Line } from '../report.ts';
import { compareEach, type Prepare, startPair } from '../sizes.ts';
import { withSessions } from './wide-island.ts';

const WAITING = 10;

const plain =
  (args: string[], says: string): Prepare =>
  async ({ world }) =>
  () =>
    timed(() => succeeded(world.cay(args), says));

let nextSession = 0;

/** The command gets a new request, from a session that has no other. */
const onRequest =
  (name: string, request: Payload, rest: string[] = [], headers = {}): Prepare =>
  async (sized) => {
    const session = inSession(WAITING * sized.scale + nextSession++);
    void sized.post({ ...request, ...session }, headers);
    const { id } = await until(
      () => sized.world.client.state.requests.find(({ sessionId }) => sessionId === session.session_id),
      'the request',
    );
    return plain([name, id, ...rest, '--json'], id)(sized);
  };

const watch: Prepare =
  async ({ world }) =>
  async () => {
    const watching = world.startCay(['watch']);
    return timed(() => printed(watching, 'echo waiting')).finally(() => watching.stop());
  };

export async function wideCommands(): Promise<Line[]> {
  const pair = await withSessions(await startPair());
  for (const { world, post, scale } of pair) {
    for (let at = 0; at < WAITING * scale; at++) void post(bashRequest(`echo waiting ${at}`, inSession(at)));
    await world.requests(WAITING * scale);
  }
  const permission = bashRequest('ls');
  const cases = {
    'cay sessions': plain(['sessions'], 'project-19'),
    'cay pending': plain(['pending'], 'echo waiting'),
    'cay watch': watch,
    'cay show': onRequest('show', permission),
    'cay allow': onRequest('allow', permission),
    'cay deny': onRequest('deny', permission),
    'cay answer': onRequest('answer', fixture('PermissionRequest.AskUserQuestion-single'), ['Something else']),
    'cay reply': onRequest('reply', fixture('Stop.question'), ['Yes'], { [MODE_HEADER]: 'wait' }),
    'cay stop': plain(['stop', 'project-19'], 'will not run'),
    'cay guard': plain(['guard'], 'follow'),
    'cay rules': plain(['rules'], 'no lasting rules'),
    'cay runs': plain(['runs', '--json'], '[]'),
    'cay doctor': plain(['doctor'], 'Round trip'),
    'cay serve': plain(['serve'], 'already running'),
    cay: plain([], 'already running'),
  };
  return compareEach(
    pair,
    Object.fromEntries(Object.entries(cases).map(([name, prepare]) => [`100 sessions, \`${name}\``, prepare])),
  );
}
