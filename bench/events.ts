/** Made-up sessions, from the payloads that were captured from Claude Code. */
import { fixture, type Payload, until, type World } from './harness.ts';
import type { Post } from './hooks.ts';
import { repeat } from './interleave.ts';

const PROMPT = fixture('UserPromptSubmit.typed');
const BEFORE = fixture('PreToolUse.Bash');
const AFTER = fixture('PostToolUse.Bash');
const BATCH = fixture('PostToolBatch.parallel');
const STOP = fixture('Stop.question');

let serial = 0;

/** Has been shown nowhere before, and is no part of another. */
export const freshWord = (): string => `w${++serial}x`;

export const inSession = (session: number): Payload => ({
  session_id: `session-${session}`,
  cwd: `/home/dev/project-${session % 20}`,
  prompt_id: PROMPT.prompt_id,
});

/** The events of one tool call, in order. */
export function toolCall(session: number, command = `npm test -- ${freshWord()}`): [Payload, Payload, Payload] {
  const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `toolu_${freshWord()}` };
  return [
    { ...BEFORE, ...inSession(session), ...call },
    { ...AFTER, ...inSession(session), ...call },
    { ...BATCH, ...inSession(session), tool_calls: [{ ...call, tool_response: 'ok' }] },
  ];
}

export const prompt = (session: number): Payload => ({ ...PROMPT, ...inSession(session) });

export function turn(session: number, calls: number): Payload[] {
  const work = Array.from({ length: calls }, () => toolCall(session)).flat();
  return [prompt(session), ...work, { ...STOP, ...inSession(session) }];
}

/** Leaves so many sessions working, each in the middle of a call. */
export async function startSessions(world: World, post: Post, count: number): Promise<void> {
  await repeat(count, (session) => post(prompt(session)).then(() => post(toolCall(session)[0])));
  const working = (): number => world.client.state.sessions.filter(({ state }) => state === 'working').length;
  await until(() => working() === count, `${count} working sessions`);
}

/** Repeats a piece, which is told its number, until the text has about this length. */
export function textOf(length: number, piece: (index: number) => string): string {
  let text = '';
  for (let index = 0; text.length < length; index++) text += piece(index);
  return text;
}

export const codeLine = (index: number): string => `export const value${index} = compute("item", ${index});\n`;
