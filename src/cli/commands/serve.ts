import { errorMessage } from '../../core/text.ts';
import { startHub } from '../../hub/hub.ts';
import type { Environment } from '../../hub/machine/environment.ts';
import { STOP_SIGNALS } from '../../hub/machine/signals.ts';
import { AlreadyRunning } from '../../hub/server/listeners.ts';
import { openInBrowser } from '../open-browser.ts';
import { print, printError } from '../output.ts';
import { withHub } from '../with-hub.ts';

const describeLink = (link: string): string =>
  `Open the island in a browser: ${link}\nThe link works once. Run \`cay serve\` again for another.`;

export async function showRunning(environment: Environment, wantsLink: boolean): Promise<void> {
  const { isShown, link } = await withHub(environment, (client) => client.call({ type: 'show' }));
  print('Cay is already running.');
  if (wantsLink || !isShown) print(describeLink(link));
}

export async function serve(environment: Environment, opensBrowser = false): Promise<void> {
  // Listening from the first moment, so that a signal during the start still parks the hooks.
  const signalled = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  const hub = await startHub(environment).catch((error) => {
    if (!(error instanceof AlreadyRunning)) throw error;
  });
  if (!hub) return showRunning(environment, true);

  // One failed chore must not end the holds of every session.
  process.on('unhandledRejection', (error) => printError(errorMessage(error)));
  await hub.wired;
  const { connections } = hub.store.snapshot();
  for (const warning of hub.warnings) printError(warning);
  for (const { settingsPath, problem } of connections)
    if (problem) printError(`${settingsPath}: ${problem} \`cay connect\` repairs it.`);
  print(`Cay is running. ${describeLink(hub.link())}`);
  if (connections.length === 0)
    print('Claude Code is not connected yet: click Connect on that page, or run `cay connect`.');
  if (opensBrowser) openInBrowser(hub.link(), environment).catch(() => {}); // the link above still works
  await signalled;
  return hub.stop();
}
