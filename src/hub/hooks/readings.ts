import type { Reading } from '../../claude/status-line.ts';
import type { UsageWindow } from '../../core/model.ts';
import type { Store } from '../../core/store/store.ts';

/** An idle session repeats what it last heard, so within one window the higher figure is the newer. */
function newer(known: UsageWindow | undefined, read: UsageWindow | undefined): UsageWindow | undefined {
  if (!known?.resetsAt || !read?.resetsAt) return read ?? known;
  const isSameWindow = Math.abs(read.resetsAt - known.resetsAt) < 60_000;
  return (isSameWindow ? read.percent > known.percent : read.resetsAt > known.resetsAt) ? read : known;
}

export function takeReading(store: Store, { sessionId, model, context, usage }: Reading): void {
  store.amend(sessionId, (session) => (session.meters = { model, context }));
  const known = store.shared.usage;
  const [fiveHour, sevenDay] = [newer(known.fiveHour, usage.fiveHour), newer(known.sevenDay, usage.sevenDay)];
  if (fiveHour !== known.fiveHour || sevenDay !== known.sevenDay) store.share({ usage: { fiveHour, sevenDay } });
}
