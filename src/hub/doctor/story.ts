import { type Environment, pathsOf } from '../machine/environment.ts';
import { readIfThere } from '../machine/files.ts';
import { redact } from './redact.ts';

export interface Story {
  readonly id: string;
  readonly events: readonly { readonly at: string; readonly text: string }[];
}

/** One request's lines in the log. Throws unless the prefix names exactly one. */
export async function readStory(environment: Environment, prefix: string): Promise<Story> {
  const { log } = pathsOf(environment);
  const text = (await Promise.all([`${log}.1`, log].map(readIfThere))).join('');
  const lines = [...text.matchAll(/^(\S+) (\S+) (.*)$/gm)].map(([, at = '', id = '', event = '']) => ({
    at,
    id,
    event,
  }));
  const arrivals = lines.filter(({ id, event }) => id.startsWith(prefix) && event.startsWith('arrived: '));
  const [id, other] = new Set(arrivals.map((line) => line.id));
  if (other) throw new Error('That id starts several in the log. Give more of it.');
  if (!id) throw new Error('The log has no request with that id. `cay doctor` checks why one might not arrive.');
  const own = lines.filter((line) => line.id === id);
  return { id, events: own.map(({ at, event }) => ({ at, text: redact(event, environment.home) })) };
}
