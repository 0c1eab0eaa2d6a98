import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, openPage } from '../support/browser.ts';
import { HOOK_NOISE, startTui } from '../support/claude.ts';
import { bash, tool } from '../support/mock-api.ts';
import { findChromium, findProgram } from '../support/provision.ts';
import { ASKING, connectedWorld } from '../support/world.ts';

const scripts = { yes: [bash('touch allowed'), 'Made it.'], no: [bash('touch refused'), 'Left it.'] };

async function allowThenDeny(world, allow, deny) {
  const tui = await startTui(world);
  await tui.submit('[[yes]]');
  await allow(...(await world.requests()));
  await tui.waitFor(/Made it\./);
  await tui.submit('[[no]]');
  await deny(...(await world.requests()));
  await tui.waitFor(/Left it\./);
  expect([world.has('allowed'), world.has('refused')]).toEqual([true, false]);
  expect(world.api.lastSent()).toContain('Denied from Cay.');
  expect(await tui.screen()).not.toMatch(HOOK_NOISE);
}

describe.skipIf(!findProgram('tmux')).each(['direct', 'relayed'])('answering a real session, %s', (wiring) => {
  test('the command line allows and denies', async () => {
    const world = await connectedWorld({ wiring, scripts });
    const answerWith = (verb) => async (request) =>
      expect(await world.cay([verb, request.id.slice(0, 6)])).toMatchObject({ code: 0 });
    await allowThenDeny(world, answerWith('allow'), answerWith('deny'));
    await expect.poll(world.log).toMatch(/allowed by cli[^]*denied by cli/);
  });

  test.skipIf(!findChromium())('the browser page allows and denies, even under an ask rule', async () => {
    const settings = { permissions: { ...ASKING.permissions, ask: ['Bash(touch:*)'] } };
    const world = await connectedWorld({ wiring, scripts, settings });
    const page = await openPage(world.hub.link);
    await allowThenDeny(
      world,
      () => button(page, /^Allow(?! all| in)/).click(),
      () => button(page, 'Deny').click(),
    );
    await expect.poll(world.log).toMatch(/allowed by browser[^]*denied by browser/);
  });

  test('three parallel Reads are answered out of order', async () => {
    const world = await connectedWorld({ wiring });
    const paths = ['a', 'b', 'c'].map((name) => join(world.root, `${name}.txt`));
    paths.forEach((path, index) => writeFileSync(path, `content-${index}`));
    world.api.scripts.read = [paths.map((file_path) => tool('Read', { file_path })), 'Read them.'];
    const tui = await startTui(world);
    await tui.submit('[[read]]');
    const requests = await world.requests(3);
    const [a, b, c] = paths.map((path) => requests.find(({ summary }) => summary === path));
    await world.answer(c, 'allow');
    await world.answer(a, 'deny');
    expect(await world.requests(1)).toMatchObject([{ id: b.id }]);
    await world.answer(b, 'allow');
    await tui.waitFor(/Read them\./);
    expect(
      world.api
        .lastSent()
        .match(/content-\d/g)
        .sort(),
    ).toEqual(['content-1', 'content-2']);
  });

  test('two sessions and a subagent do not mix', async () => {
    const delegate = tool('Agent', { description: 'Check', prompt: '[[child]]', subagent_type: 'general-purpose' });
    const family = { parent: [delegate, bash('touch parent'), 'Parent over.'], child: [bash('touch child')] };
    const world = await connectedWorld({ wiring, scripts: { ...scripts, ...family } });
    await world.client.call({ type: 'presence', canAnswer: true });
    const [first, second] = await Promise.all([startTui(world), startTui(world)]);
    await Promise.all([first.submit('[[parent]]'), second.submit('[[yes]]')]);
    const requests = await world.requests(3);
    const [parent, child, other] = ['parent', 'child', 'allowed'].map((name) =>
      requests.find(({ summary }) => summary === `touch ${name}`),
    );
    expect(child).toMatchObject({ sessionId: parent.sessionId, subagent: 'general-purpose' });
    expect(other.sessionId).not.toBe(parent.sessionId);
    expect(world.client.state.sessions.map(({ label }) => label).sort()).toEqual(['shop', 'shop 2']);

    await world.answer(parent, 'deny');
    await first.waitFor(/Parent over\./);
    await world.answer(other, 'allow');
    await second.waitFor(/Made it\./);
    expect(await world.requests(1)).toMatchObject([{ id: child.id }]);
    await world.answer(child, 'allow');
    await expect.poll(() => ['parent', 'child', 'allowed'].filter(world.has)).toEqual(['child', 'allowed']);
  });
});
