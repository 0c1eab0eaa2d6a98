import { randomUUID } from 'node:crypto';
import { cayEntriesIn, permissionHookIn } from '../../claude/settings/entries.ts';
import { parseSettings } from '../../claude/settings/settings-text.ts';
import { testRequest } from '../../claude/test-request.ts';
import type { Store } from '../../core/store/store.ts';
import { errorMessage } from '../../core/text.ts';
import { runHook } from '../relay/run-hook.ts';
import { readSettingsText } from './settings-file.ts';

/** Sends a request through the hook as it now stands in the file, and says whether the answer came back. */
export async function sendTestCard(settingsPath: string, store: Store): Promise<void> {
  const sessionId = `test-${randomUUID()}`;
  try {
    const entries = cayEntriesIn(parseSettings(await readSettingsText(settingsPath)));
    const hook = permissionHookIn(entries);
    if (!hook) throw new Error('the hook is not in the file');
    let hasArrived = false;
    const stopWatching = store.subscribe(() => (hasArrived ||= store.isHolding(sessionId)));
    const answer = await runHook(hook, testRequest(sessionId)).finally(stopWatching);
    if (!hasArrived) throw new Error('it did not reach Cay');
    if (answer)
      store.notify({
        tone: 'info',
        text: 'Your answer came back through the hook. Run claude, and its prompts appear here.',
      });
  } catch (error) {
    store.notify({ tone: 'warning', text: `The test of the hook failed: ${errorMessage(error)}.` });
  } finally {
    store.endSession(sessionId, 'released');
  }
}
