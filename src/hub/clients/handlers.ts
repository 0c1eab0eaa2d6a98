import { isAtWork, isBlocking } from '../../core/attention.ts';
import type { Answer, Result } from '../../core/commands.ts';
import type { Surface } from '../../core/model.ts';
import { errorMessage } from '../../core/text.ts';
import { sendTestCard } from '../connect/test-card.ts';
import type { AskedFrom } from '../doctor/doctor.ts';
import type { Parts } from '../parts.ts';
import type { CommandHandlers } from './peer.ts';

export interface HandlerParts extends Parts {
  readonly link: () => string;
  readonly examine: (askedFrom: AskedFrom) => Promise<Result<'doctor'>>;
  readonly hasDesktop: boolean;
}

const NOT_STOPPED = 'Denied, but not stopped: Cay could not confirm that the session was still waiting.';

async function answerRequest(
  { store, tracker }: HandlerParts,
  id: string,
  answer: Answer,
  by: Surface,
  acceptsRisks = false,
): Promise<Result<'answer'>> {
  if (answer.type !== 'deny' || !answer.stop) {
    store.answer(id, answer, by, acceptsRisks);
    return {};
  }
  // A late stop would kill a tool that the terminal has already allowed.
  const { sessionId, subagent } = store.request(id);
  const stop = !subagent && (await tracker.status(sessionId))?.status === 'waiting';
  store.answer(id, { ...answer, stop }, by);
  if (stop) return {};
  store.warn(sessionId, NOT_STOPPED);
  return { note: NOT_STOPPED };
}

/** What it is asking for just now is denied too: that is its next tool call. */
async function stopSession(parts: HandlerParts, sessionId: string, by: Surface): Promise<void> {
  const { store, tracker } = parts;
  const session = store.session(sessionId);
  if (!session || !isAtWork(session)) throw new Error('That session is not at work.');
  if (store.snapshot().requests.some((request) => request.sessionId === sessionId && request.kind === 'deferred')) {
    throw new Error('That run is waiting, not working. Deny its call, or end it with `cay runs cancel`.');
  }
  store.amend(sessionId, (live) => (live.isStopping = true));
  const isWaiting = (await tracker.status(sessionId))?.status === 'waiting';
  for (const request of store.snapshot().requests) {
    if (request.sessionId !== sessionId || !isBlocking(request)) continue;
    store.answer(request.id, { type: 'deny', message: 'Stopped from Cay.', stop: isWaiting && !request.subagent }, by);
  }
}

export function commandHandlers(parts: HandlerParts): CommandHandlers {
  const { store, connections, preferences, log } = parts;
  return {
    answer: ({ id, answer, acceptsRisks }, { surface }) =>
      answerRequest(parts, id, answer, surface, acceptsRisks).catch((error) => {
        log.write(`${id} refused an answer by ${surface}: ${errorMessage(error)}`);
        throw error;
      }),
    select: ({ id }) => store.select(id),
    pin: ({ id }, caller) => store.pin(caller, id),
    pick: ({ id, question, option }) => store.pick(id, question, option),
    find: ({ prefix }) => store.find(prefix),
    body({ id }, { surface }) {
      const body = store.body(id);
      log.write(`${id} shown on ${surface}`);
      return body;
    },
    detail: ({ sessionId }) => store.detail(sessionId),
    seen: ({ sessionId }) => store.amend(sessionId, (session) => session.markSeen()),
    presence({ canAnswer }, caller) {
      if (caller.canAnswer !== canAnswer) log.write(`- ${caller.surface} ${canAnswer ? 'can' : 'cannot'} answer`);
      caller.canAnswer = canAnswer;
      store.setSurface(caller, canAnswer);
    },
    stop: ({ sessionId }, { surface }) => stopSession(parts, sessionId, surface),
    focus: ({ sessionId }) => parts.terminals.focus(sessionId),
    route: ({ id }) => parts.replies.route(store.request(id).sessionId),
    assess: ({ id, command }) => store.assess(id, command),
    history: ({ search, limit }) => parts.history.search(search, limit),
    clearHistory: () => parts.history.clear(),
    rules: () => parts.rules.list(),
    revoke: ({ id }) => parts.rules.revoke(id),
    doctor: (askedFrom) => parts.examine(askedFrom),
    note: ({ id = '-', text }, { surface }) => log.write(`${id} ${surface}: ${text}`),
    async prefer({ changes }) {
      await preferences.change(changes);
      if (changes.passStatusLine !== undefined) await connections.refresh();
    },
    previewConnect: () => connections.preview(),
    async connect({ settingsPath, relayed }, { surface }) {
      const result = await connections.connect(settingsPath, relayed);
      if (surface !== 'cli') void sendTestCard(result.settingsPath, store);
      return result;
    },
    disconnect: ({ settingsPath, only = false }) => connections.disconnect(settingsPath, only),
    show() {
      store.show();
      return { isShown: parts.hasDesktop, link: parts.link() };
    },
  };
}
