import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { SETTINGS_PICKUP_MS } from '../../src/claude/settings/entries.ts';
import { HOOK_NOISE, runPrint, startTui } from '../support/claude.ts';
import { bash } from '../support/mock-api.ts';
import { findProgram } from '../support/provision.ts';
import { sleep } from '../support/until.ts';
import { ASKING, connectedWorld, makeWorld } from '../support/world.ts';

const scripts = { touch: [bash('touch made'), 'Turn over.'] };
const hasTmux = findProgram('tmux');

describe.each(['direct', 'relayed'])('Claude Code beside Cay, %s', (wiring) => {
  test('claude -p is refused or allowed by its own rules, and never held', async () => {
    const world = await connectedWorld({ wiring, scripts });
    await world.client.call({ type: 'presence', canAnswer: true });
    const refused = await runPrint(world, '[[touch]]');
    expect(refused).toMatchObject({ code: 0, stderr: '', result: { permission_denials: [{ tool_name: 'Bash' }] } });
    expect(world.has('made')).toBe(false);
    const allowed = await runPrint(world, '[[touch]]', { args: ['--allowedTools', 'Bash'] });
    expect(allowed).toMatchObject({ code: 0, stderr: '', result: { result: 'Turn over.', permission_denials: [] } });
    expect(world.has('made')).toBe(true);
    expect(world.log()).not.toContain('arrived');
  });

  test.skipIf(!hasTmux)('claude -w works in a worktree of its own, which names the session', async () => {
    const world = await connectedWorld({ wiring, scripts });
    const git = (...args) => execFileSync('git', args, { cwd: world.project, env: world.env });
    git('init', '-q');
    git('-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'Start', '--allow-empty');
    const tui = await startTui(world, { args: ['-w', 'spike'] });
    await tui.submit('[[touch]]');
    await world.answer(...(await world.requests()), 'allow');
    await tui.waitFor(/Turn over\./);
    expect([world.has('.claude/worktrees/spike/made'), world.has('made')]).toEqual([true, false]);
    expect(await world.session()).toMatchObject({ project: 'shop', label: 'shop · spike' });
  });

  test.skipIf(!hasTmux)('a session begun before Cay appears, and quitting hands its prompt back', async () => {
    const world = await makeWorld({ scripts });
    await world.cay(['connect', ...(wiring === 'relayed' ? ['--relayed'] : [])]);
    const tui = await startTui(world);
    const hub = await world.serve();
    await sleep(SETTINGS_PICKUP_MS); // nothing tells when a session has read its settings again
    await tui.submit('Make it [[touch]]');
    await world.requests();
    expect(await world.session()).toMatchObject({ label: 'shop', state: 'waiting', prompt: 'Make it [[touch]]' });

    await hub.stop();
    await tui.dialog();
    expect(world.has('made')).toBe(false);
    await tui.keys('Enter');
    await tui.waitFor(/Turn over\./);
    expect(world.has('made')).toBe(true);
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
  });
});

test.skipIf(!hasTmux)('what /model writes survives Connect and Disconnect, and the hooks survive it', async () => {
  const world = await makeWorld();
  await world.serve();
  const tui = await startTui(world);
  const settings = () => JSON.parse(world.settingsText());
  await Promise.all([tui.submit('/model sonnet'), world.cay(['connect'])]);
  await expect.poll(() => settings().model).toBe('sonnet');
  await tui.submit('/model haiku');
  await expect.poll(() => settings().model).toBe('haiku');
  expect(await world.json('connect')).toMatchObject({ changed: false });
  await world.cay(['disconnect']);
  expect(settings()).toEqual({ ...ASKING, model: 'haiku' });
});
