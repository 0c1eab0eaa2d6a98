/** The gate's decisions. The only way to `allow` is through a person's answer to this very call, not yet spent. */
import { writeFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { type GatedCall, type GateEvent, inputFrom, type Verdict } from '../../claude/run/gate-hook.ts';
import { isLetBy, triggersOf } from '../../claude/run/rules.ts';
import { runningStep } from '../../claude/tools.ts';
import type { Decision, DeferredCall, Run } from '../../hub/runs/formats.ts';
import { type RunFiles, requestIdOf } from '../../hub/runs/run-files.ts';

export interface Post {
  readonly files: RunFiles;
  readonly leg: string;
  /** Claude Code runs the gate once for each trigger that matches a call. This is the number of one. */
  readonly trigger: string;
  /** Tells the person who started the run. */
  readonly note: (text: string) => void;
}

interface Answered {
  readonly request: DeferredCall;
  readonly decision: Decision;
}

export const trialProof = (files: RunFiles, leg: string): string => files.path(`${leg}.tried`);

function refuse(call: GatedCall, why: string, { note }: Post): Verdict {
  note(`Denied "${runningStep(call)}": ${why}.`);
  return { type: 'deny', reason: `This call was denied: ${why}.` };
}

/** The answer that the run was resumed with, if it is about this tool in this session. */
async function answerFor(call: GatedCall, { stop }: Run, { files }: Post): Promise<Answered | undefined> {
  if (!stop) return undefined;
  const [request, decision] = await Promise.all([files.request(stop.requestId), files.answer(stop.requestId)]);
  return request?.tool === call.tool && request.sessionId === call.sessionId && decision
    ? { request, decision }
    : undefined;
}

async function deliver(call: GatedCall, { request, decision }: Answered, post: Post): Promise<Verdict> {
  const news = (await post.files.newsOf(request.leg)) || undefined;
  if (!decision.isAllowed) {
    const message = decision.message?.trim();
    return { type: 'deny', reason: `The user denied this call${message ? `: ${message}` : '.'}`, news };
  }
  const input = inputFrom(call.cwd, request);
  if (!input) return refuse(call, `it was allowed in ${request.cwd}, and would now run in ${call.cwd}`, post);
  return { type: 'allow', input: input === request.input ? undefined : input, news };
}

async function beforeCall(call: GatedCall, answered: Answered | undefined, post: Post): Promise<Verdict> {
  const { files, leg, trigger } = post;
  const { sessionId, callId, cwd, tool, input } = call;
  const isThatCall = answered?.request.callId === callId && isDeepStrictEqual(answered.request.input, input);
  if (isThatCall && files.spend(answered.request.id, `before-${trigger}`)) return deliver(call, answered, post);

  const mayHaveRun = isThatCall && answered.decision.isAllowed;
  const id = requestIdOf(leg, callId);
  files.addRequest({ id, leg, createdAt: Date.now(), sessionId, callId, cwd, tool, input, mayHaveRun });
  return { type: 'defer' };
}

async function atPermission(call: GatedCall, answered: Answered | undefined, post: Post): Promise<Verdict> {
  const { files, trigger } = post;
  const isAllowed =
    answered?.decision.isAllowed &&
    isDeepStrictEqual(inputFrom(call.cwd, answered.request), call.input) &&
    (await files.isSpent(answered.request.id)) &&
    files.spend(answered.request.id, `permission-${trigger}`);
  return isAllowed ? { type: 'allow' } : refuse(call, 'no one allowed it in this form', post);
}

/** A background task that ends after a deferral would start a turn, and that turn would drop the deferred call. */
async function beforePrompt(text: string, { files, leg }: Post): Promise<Verdict> {
  if (!(await files.lastRequestOf(leg))) return { type: 'pass' };
  await files.keepNews(leg, text);
  return { type: 'deny', reason: 'Kept until the deferred call has been answered.' };
}

export async function judge(event: GateEvent, post: Post): Promise<Verdict> {
  const { files, leg, trigger } = post;
  const run = await files.read();
  if (run?.leg !== leg) throw new Error('the run was cancelled, or has gone on elsewhere');
  if (event.type === 'trial') return writeFile(trialProof(files, leg), '').then(() => ({ type: 'pass' }));
  if (event.type === 'prompt') return beforePrompt(event.text, post);

  if (isLetBy(triggersOf(run.rules, run.cwd)[Number(trigger)] ?? {}, event)) return { type: 'pass' };
  if (event.obstacle) return refuse(event, event.obstacle, post);
  const answered = await answerFor(event, run, post);
  return event.type === 'before' ? beforeCall(event, answered, post) : atPermission(event, answered, post);
}
