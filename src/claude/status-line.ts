/** What Claude Code gives its status line, and the line that Cay prints there. */
import * as z from 'zod/mini';
import type { Usage, UsageWindow } from '../core/model.ts';
import { oneLine, revealCode } from '../core/text.ts';
import { lenient, parseJson } from './payload.ts';

const limit = lenient(z.object({ used_percentage: z.number(), resets_at: lenient(z.number()) }));

const schema = z.object({
  session_id: z.string(),
  model: lenient(z.object({ display_name: z.string() })),
  context_window: lenient(z.object({ used_percentage: z.number() })),
  // Only a subscription has limits.
  rate_limits: lenient(z.object({ five_hour: limit, seven_day: limit })),
});

export interface Reading {
  readonly sessionId: string;
  readonly model?: string;
  readonly context?: number;
  readonly usage: Usage;
}

const percentage = (value: number): number => Math.round(Math.min(100, Math.max(0, value)));

function windowOf(given: z.infer<typeof limit>): UsageWindow | undefined {
  return given && { percent: percentage(given.used_percentage), resetsAt: given.resets_at && given.resets_at * 1000 };
}

export function parseReading(body: string): Reading {
  const { data } = schema.safeParse(parseJson(body));
  if (!data) throw new Error('the status line has no session_id');
  return {
    sessionId: data.session_id,
    model: data.model && oneLine(data.model.display_name, 60),
    context: data.context_window && percentage(data.context_window.used_percentage),
    usage: { fiveHour: windowOf(data.rate_limits?.five_hour), sevenDay: windowOf(data.rate_limits?.seven_day) },
  };
}

export function statusLineText({ model, context, usage }: Reading): string {
  const figures = Object.entries({ context, '5 h': usage.fiveHour?.percent, '7 d': usage.sevenDay?.percent });
  const parts = figures.flatMap(([name, percent]) => (percent === undefined ? [] : `${name} ${percent}%`));
  return revealCode([model, ...parts].filter(Boolean).join(' · '));
}
