import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOK_NOISE, runPrint, startTui } from '../support/claude.ts';
import { bash } from '../support/mock-api.ts';
import { findProgram } from '../support/provision.ts';
import { ALLOW_BASH, runWorld } from '../support/run-world.ts';
import { connectedWorld } from '../support/world.ts';

const hasSandbox =
  findProgram('socat') && spawnSync('bwrap', ['--ro-bind', '/', '/', '--unshare-net', 'true']).status === 0;

describe.skipIf(!hasSandbox)("under Claude Code's sandbox", () => {
  test('a call is approved with no noise, and the advised rule keeps a command from the deciding token', async () => {
    const world = await connectedWorld({
      settings: {
        sandbox: { enabled: true, autoAllowBashIfSandboxed: false },
        permissions: { defaultMode: 'default', deny: ['Read(~/.cay/**)'] },
      },
      scripts: { go: [bash('sh look.sh'), 'Finished.'] },
    });
    writeFileSync(join(world.project, 'look.sh'), 'wc -c ~/.cay/decide.token; echo "status $?"');
    expect(world.client.state.connections).toMatchObject([{ wiring: 'relayed' }]);
    const tui = await startTui(world, { args: ['[[go]]'] });
    await world.answer((await world.requests())[0], 'allow');
    await tui.waitFor(/Finished\./);
    expect(world.api.lastSent()).toContain('status 1');
    expect(await tui.screen()).not.toMatch(HOOK_NOISE);
  });

  // Given inline, such a path does not start at the project for claude itself, and so denies nothing there.
  test.each([
    ['file', 'top', 'top'],
    ['inline', 'top beside', 'beside'],
  ])('cay run denies at least what claude does by a relative path: %s', async (form, byClaude, byCay) => {
    const world = await runWorld([bash('sh look.sh'), 'Finished.']);
    world.write('look.sh', 'echo "seen:" $(cat keys/a ci/keys/a 2>/dev/null) "."');
    world.write('keys/a', 'top\n');
    world.write('ci/keys/a', 'beside\n');
    const own = { sandbox: { enabled: true, filesystem: { denyRead: ['keys'] } } };
    const args = ['--settings', form === 'file' ? world.write('ci/settings.json', own) : JSON.stringify(own)];
    const seen = () => /seen: (.*?) ?\./.exec(world.api.lastSent())[1];

    await runPrint(world, '[[job]]', { args: [...args, ...ALLOW_BASH] });
    const ungated = seen();
    expect(await world.job(args).finished).toMatchObject({ code: 0 });
    expect([ungated, seen()]).toEqual([byClaude, byCay]);
  });
});
