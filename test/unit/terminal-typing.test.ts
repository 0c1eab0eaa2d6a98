import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readEnvironment } from '../../src/hub/machine/environment.ts';
import { machineOf } from '../../src/hub/terminals/machine.ts';
import { typeReply } from '../../src/hub/terminals/typing.ts';

const safe = async () => true;
const broken = () => Promise.reject(new Error('gone'));

/** A box that shows what is pasted, unless `change` makes the keyboard do otherwise. */
function pane(change = (_sent) => ({})) {
  const sent = [];
  const keyboard = {
    reachesSession: safe,
    readScreen: async () => `${'\n'.repeat(12)}───\n❯\u00A0${sent.join('')}\n───`,
    paste: async (pieces) => sent.push(...pieces),
    pressEnter: async () => sent.push('Enter'),
    ...change(sent),
  };
  return { sent, type: (isSafe = safe) => typeReply({ keyboard }, 'Yes', isSafe) };
}

describe('typing a reply', () => {
  test('pastes, then presses Enter', async () => {
    const { sent, type } = pane();
    expect([await type(), sent]).toEqual(['sent', ['Yes ', 'Enter']]);
  });

  test('sends nothing when a check cannot be made', async () => {
    for (const { sent, type } of [pane(() => ({ readScreen: broken })), pane(() => ({ reachesSession: broken }))])
      expect([await type(), sent]).toEqual(['not-typed', []]);
  });

  test('withholds Enter when the session stops being idle', async () => {
    const { sent, type } = pane();
    expect([await type(async () => sent.length === 0), sent]).toEqual(['left-in-box', ['Yes ']]);
  });

  test('withholds Enter when the session leaves the foreground', async () => {
    const { sent, type } = pane((typed) => ({ reachesSession: async () => typed.length === 0 }));
    expect([await type(), sent]).toEqual(['left-in-box', ['Yes ']]);
  });

  test('withholds Enter when the person types at the same time', async () => {
    const { sent, type } = pane();
    const typeAlong = async () => sent.length === 0 || sent.push('x') > 0;
    expect([await type(typeAlong), sent]).toEqual(['left-in-box', ['Yes ', 'x']]);
  });

  test('does not offer the hook after a paste that failed, which may have arrived', async () => {
    const { sent, type } = pane(() => ({ paste: broken }));
    expect([await type(), sent]).toEqual(['left-in-box', []]);
  });
});

describe.skipIf(process.platform === 'win32')('running a program', () => {
  /** Node stands in for tmux. */
  function runner() {
    const folder = mkdtempSync(join(tmpdir(), 'cay-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    symlinkSync(process.execPath, join(folder, 'tmux'));
    return machineOf(readEnvironment({ HOME: folder, PATH: folder }, '')).run;
  }

  test('passes arguments and input untouched', async () => {
    const echo = ['-p', 'process.argv[1] + fs.readFileSync(0)', '$(id); `id` '];
    expect(await runner()('tmux', echo, { input: 'é', timeoutMs: 20_000 })).toBe('$(id); `id` é\n');
  });

  test('ends one that hangs, even if it ignores SIGTERM', async () => {
    const hang = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
    await expect(runner()('tmux', ['-e', hang], { timeoutMs: 500 })).rejects.toThrow('tmux did not answer in time');
  });

  test('names a missing program, and never repeats the arguments of a failed one', async () => {
    await expect(runner()('zellij', [])).rejects.toThrow('Cay cannot find zellij');
    const failure = runner()('tmux', ['-e', 'process.exit(3)', 'secret'], { timeoutMs: 20_000 });
    await expect(failure).rejects.toThrow(/^tmux failed: status 3$/);
  });
});
