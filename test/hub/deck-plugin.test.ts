import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ARMING_MS } from '../../src/core/contract.ts';
import { startDeckHost } from '../support/deck-host.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { sleep, until } from '../support/until.ts';
import { connectedWorld, decisionOf, makeWorld } from '../support/world.ts';

/** A subagent's request, which is held only once the hub has heard that the deck can answer. */
async function holdForTheDeck(world) {
  return until(async () => {
    const reply = world.post(fixture('PermissionRequest.subagent-Bash'));
    let isOver = false;
    void reply.then(() => (isOver = true)).catch(() => {});
    await until(() => isOver || world.client.state.requests.length > 0, 'a reply or a hold');
    return !isOver && { reply };
  }, 'a held request');
}

describe('the built plugin under a host', () => {
  test('starts before Cay, outlives a crash and a new port, and replays no press', async () => {
    const world = await makeWorld();
    const host = await startDeckHost(world);
    const allow = host.place('allow');
    await allow.shows(/Cay is off/);
    const first = await world.serve();
    await allow.shows(/^Allow$/);
    await first.stop('SIGKILL');
    await allow.shows(/Cay is off/);
    expect(await allow.press()).toBe('alert');

    await world.serve();
    await world.client.call({ type: 'connect' });
    const { reply } = await holdForTheDeck(world);
    const [{ id }] = await world.requests();
    await allow.shows(/^Allow ./);
    await sleep(2 * ARMING_MS);
    expect(world.client.state.requests).toHaveLength(1);
    await allow.answer(/^Allow ./);
    expect(decisionOf(await reply)).toEqual({ behavior: 'allow' });
    await expect.poll(world.log).toContain(`${id} deck: Allow pressed (allow), accepted`);
    expect(world.log()).toContain(`${id} allowed by deck`);
  });

  test('says what to do when Cay refuses it, and recovers', async () => {
    const world = await connectedWorld();
    const tokenPath = join(world.folder, 'decide.token');
    const token = readFileSync(tokenPath);
    writeFileSync(tokenPath, 'stale');
    const allow = (await startDeckHost(world)).place('allow');
    await expect.poll(allow.words).toBe('Allow Update or restart Cay');
    writeFileSync(tokenPath, token);
    await expect.poll(allow.words).toBe('Allow');
  });

  test('releases a hold that hides the dialog when the last of two decks is unplugged', async () => {
    const world = await connectedWorld();
    // OpenDeck does not announce a deck that was there before the plugin.
    const host = await startDeckHost(world, { devices: ['left', 'right'], announces: false });
    const [left, right] = ['left', 'right'].map((device) => host.place('allow', { device }));
    const { reply } = await holdForTheDeck(world);
    await Promise.all([left.shows(/^Allow ./), right.shows(/^Allow ./)]);
    host.unplug('left');
    await right.answer(/^Allow ./);
    expect(decisionOf(await reply)).toEqual({ behavior: 'allow' });

    await world.requests(0);
    const next = await holdForTheDeck(world);
    host.unplug('right');
    expect(await next.reply).toMatchObject({ status: 200, body: '' });
  });

  test('exits with its host, which releases the hold', async () => {
    const world = await connectedWorld();
    const host = await startDeckHost(world);
    host.place('deny');
    const { reply } = await holdForTheDeck(world);
    host.quit();
    expect(await host.plugin.finished).toMatchObject({ code: 0, stderr: '' });
    expect(await reply).toMatchObject({ status: 200, body: '' });
  });

  test('refuses a multi-action, survives nonsense, is silent when idle and repaints after sleep', async () => {
    const world = await connectedWorld();
    const host = await startDeckHost(world);
    const [allow, macro] = [host.place('allow'), host.place('allow', { isInMultiAction: true })];
    for (const device of ['unknown', 'unheard of']) host.place('allow', { device });
    host.place('from-a-newer-version');
    void world.post(bashRequest('make'));
    await allow.shows(/make/);
    const count = host.received.length;
    await sleep(3 * ARMING_MS);
    expect(host.received).toHaveLength(count);
    expect(await macro.press()).toBe('alert');
    expect(world.client.state.requests).toHaveLength(1);

    const painted = allow.images().length;
    host.send({ event: 'systemDidWakeUp' });
    await expect.poll(() => allow.images().length).toBe(painted + 1);
    await allow.answer(/make/);
    await world.requests(0);
  });

  test('answers a question with the dial, opens the island with a touch, and sets Quiet', async () => {
    const world = await connectedWorld();
    const host = await startDeckHost(world);
    const [dial, quiet] = [host.place('dial'), host.place('quiet')];
    const payload = fixture('PermissionRequest.AskUserQuestion-single');
    const [{ question, options }] = payload.tool_input.questions;
    const reply = world.post(payload);
    await dial.shows(new RegExp(options[0].label));

    const changes = [];
    world.client.subscribe((more) => changes.push(...more));
    dial.emit('touchTap', { tapPos: [10, 10], hold: false });
    await expect.poll(() => changes).toContainEqual({ type: 'show' });
    dial.emit('dialRotate', { ticks: 1, pressed: false });
    await dial.shows(new RegExp(options[1].label));
    await until(
      () => sleep(ARMING_MS).then(() => world.client.state.requests.length === 0 || dial.tap()),
      'the answer',
    );
    expect(decisionOf(await reply).updatedInput.answers).toEqual({ [question]: options[1].label });

    expect(await quiet.press()).toBe('ok');
    await quiet.shows(/Quiet on/);
  });
});
