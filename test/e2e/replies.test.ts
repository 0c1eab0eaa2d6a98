import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOK_NOISE, runPrint, startTui } from '../support/claude.ts';
import { islandWithSession } from '../support/island.ts';
import { findChromium, findProgram } from '../support/provision.ts';
import { sleep, until } from '../support/until.ts';
import { connectedWorld } from '../support/world.ts';

const ASKS = 'Rate limiting is in. **Want tests too?**';
const waiters = ({ folder }) =>
  execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder) && /\bwait\b/.test(line));
const count = (text, part) => text.split(part).length - 1;

/** Replies here go through the hook, though tmux could take them as typed messages. */
async function byHook(world) {
  await world.client.call({ type: 'prefer', changes: { typeReplies: false } });
  return world;
}

async function finishedTurn(options = {}) {
  const world = await byHook(await connectedWorld({ scripts: { go: [ASKS] }, ...options }));
  const tui = await startTui(world);
  await tui.submit('Go [[go]]');
  const [request] = await world.requests(1, ['reply']);
  return { world, tui, request };
}

describe.skipIf(!findChromium() || !findProgram('tmux'))('replies', () => {
  test.each(['direct', 'relayed'])(
    'Yes, and then typed words, wake the model once each and show in the terminal: %s',
    async (wiring) => {
      const { world, page, card, press, tui } = await islandWithSession([ASKS, 'Added. Anything else?', 'All done.'], {
        wiring,
      });
      await byHook(world);
      await card.getByText('as a note').waitFor();
      await press('Yes');
      await card.getByText('Anything else?').waitFor();
      await page.getByLabel('Reply').fill('Ship it: $(touch pwned) `x` "日本語"\nand tell me');
      await press('Send');
      await tui.waitFor(/All done\./);

      const sent = world.api.lastSent();
      expect(count(sent, 'The user replied from Cay: Yes')).toBe(1);
      expect(count(sent, JSON.stringify('Ship it: $(touch pwned) `x` "日本語"\nand tell me').slice(1, -1))).toBe(1);
      expect(sent).toContain('NOT USER INPUT');
      expect(await tui.screen()).toContain('You replied from Cay: Ship it');
      expect(world.has('pwned')).toBe(false);

      // A plain finish opens no card, but can still be answered.
      await world.requests(1, ['reply']);
      await page.locator('.pill').click();
      await press('Reply');
      await card.getByText('All done.').waitFor();
    },
  );

  test('a long reply from the command line arrives whole, in its own session only', async () => {
    const { world, tui, request } = await finishedTurn();
    const other = await startTui(world);
    await other.submit('The other one [[go]]');
    await world.requests(2, ['reply']);
    const text = `${'0123456789'.repeat(2999)}the end`;
    expect((await world.cay(['reply', request.id, `${text}and more`])).stderr).toContain('30,000');
    await world.json('reply', request.id, text);
    await expect.poll(world.api.lastSent).toContain(text);
    expect(world.api.lastSent()).not.toContain('The other one');
    await tui.waitFor(/Done\./);
    expect(await other.screen()).not.toContain('You replied');
  });

  test('the waiter goes quietly on a typed prompt, a newer Stop, /clear and exit', async () => {
    const { world, tui, request } = await finishedTurn();
    const oneWaiter = waiters(world).length;
    await tui.submit('Again [[go]]');
    await until(async () => (await world.requests(1, ['reply']))[0].id !== request.id);
    await expect.poll(() => waiters(world).length).toBe(oneWaiter);
    expect((await world.cay(['reply', request.id, 'late'])).code).toBe(1);

    await tui.submit('/clear');
    await expect.poll(() => waiters(world)).toEqual([]);
    await tui.submit('Anew [[go]]');
    await world.requests(1, ['reply']);
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
    await tui.submit('/exit');
    await expect.poll(() => waiters(world)).toEqual([]);
    expect(world.api.requests).toHaveLength(3);
  });

  test('the waiter goes when the CLI is killed', async () => {
    const { world, tui } = await finishedTurn();
    process.kill(tui.pid, 'SIGKILL');
    await world.requests(0, ['reply']);
    await expect.poll(() => waiters(world)).toEqual([]);
  });

  test('neither a killed hub nor a corrupt or missing launcher wakes the model', async () => {
    const { world, tui } = await finishedTurn({ wiring: 'relayed' });
    await world.hub.stop('SIGKILL');
    await expect.poll(() => waiters(world)).toEqual([]);
    const launcher = join(world.folder, 'relay');
    for (const [index, damage] of [() => writeFileSync(launcher, 'if ('), () => rmSync(launcher)].entries()) {
      damage();
      await tui.submit('Again [[go]]');
      await until(() => world.api.requests.length >= 2 + index);
      await sleep(700);
    }
    expect(world.api.requests).toHaveLength(3);
    expect(await tui.screen()).not.toMatch(/hook/i);
  });

  test('claude -p is not held up', async () => {
    const world = await connectedWorld({ scripts: { go: [ASKS] } });
    expect(await runPrint(world, 'Go [[go]]')).toMatchObject({ code: 0, stderr: '', result: { result: ASKS } });
    expect(world.log()).not.toContain('Reply');
  });

  test("a reply past Claude Code's wake limit says so, and its text is kept", async () => {
    const { world } = await finishedTurn();
    const failed = () => world.client.state.sessions.find(({ undelivered }) => undelivered);
    let replies = 0;
    while (!failed() && replies < 20) {
      await world.answer(world.client.state.requests[0], { type: 'reply', text: `Reply ${++replies}` });
      await until(() => failed() ?? world.client.state.requests[0]);
    }
    expect(failed()).toMatchObject({
      undelivered: `Reply ${replies}`,
      warning: expect.stringContaining('has not taken your reply'),
    });
    expect(world.api.lastSent()).not.toContain(`Reply ${replies}`);
  });
});
