/** A store on a clock that tests move, fed with hook payloads as the hub feeds it. */

import { askOf } from '../../src/claude/asks.ts';
import { originOf } from '../../src/claude/origin.ts';
import { parsePayload } from '../../src/claude/payload.ts';
import { replyAskOf } from '../../src/claude/replies.ts';
import { reportOf } from '../../src/claude/reports.ts';
import { Store } from '../../src/core/store/store.ts';

const parse = (json) => parsePayload(JSON.stringify(json));

export const questionOf = (json) => askOf(parse(json));

export function manualClock() {
  let now = 0;
  const timers = new Set();
  return {
    timers,
    now: () => now,
    after(milliseconds, run) {
      const timer = { at: now + milliseconds, run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(milliseconds) {
      const end = now + milliseconds;
      const due = () => [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)[0];
      for (let timer = due(); timer; timer = due()) {
        timers.delete(timer);
        now = timer.at;
        timer.run();
      }
      now = end;
    },
  };
}

export function makeStore() {
  const clock = manualClock();
  let count = 0;
  const store = new Store(clock, () => `request-${++count}`);
  /** `responses` gathers what the hook is told; undefined is "no decision". */
  const holding =
    (read) =>
    (json, host = 'terminal') => {
      const responses = [];
      const holder = { respond: (answer) => responses.push(answer), body: () => Promise.resolve([]) };
      return { id: store.hold(originOf(parse(json), host), read(json).ask, holder), responses };
    };
  return {
    store,
    clock,
    report: (json, host = 'terminal') => {
      const report = reportOf(parse(json));
      if (report) store.report(originOf(parse(json), host), report);
    },
    ask: holding(questionOf),
    finish: holding((json) => replyAskOf(parse(json))),
  };
}
