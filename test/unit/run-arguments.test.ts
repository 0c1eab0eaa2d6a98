import { expect, test } from 'vitest';
import { parseInvocation } from '../../src/claude/run/arguments.ts';

const parse = (line) => parseInvocation(line.split(' '));

test.each([
  ['-p go --allowedTools Bash Write', '--allowedTools Bash Write', '-- go'],
  ['--allowedTools Bash -p go', '--allowedTools Bash', '-- go'],
  ['-p --allowedTools Bash --output-format json go', '--allowedTools Bash', '-- go'],
  ['-p --allowedTools=Bash go', '--allowedTools=Bash', '-- go'],
  ['-p --model opus', '--model opus', '--'],
  ['-pc go -nnightly', '--name=nightly', '--continue -- go'],
  ['-p -r abc --fork-session go --debug', '--debug', '--resume abc --fork-session -- go'],
  ['-p --system-prompt --bare -- --safe-mode', '--system-prompt --bare', '-- --safe-mode'],
  ['-p go --new-option a b --new-switch', '--new-option a b --new-switch', '-- go'],
])('splits %s', (line, lasting, opening) => {
  expect(parse(line)).toMatchObject({ lasting: lasting.split(' '), opening: opening.split(' ') });
});

test('takes every --settings, and the last format', () => {
  expect(parse('-p --settings a --output-format=text --settings=b --output-format json --verbose')).toEqual({
    lasting: [],
    opening: ['--'],
    settings: ['a', 'b'],
    output: { format: 'json', isVerbose: true, hasHookEvents: false },
  });
});

test.each([
  ['go', 'Add -p'],
  ['-p --bare go', 'turns hooks off'],
  ['-p go --no-session-persistence', 'cannot be resumed'],
  ['-pw go', 'worktree of your own'],
  ['-p go --bg', 'out of reach'],
  ['-p go --permission-prompt-tool mcp__a__b', 'in place of a person'],
  ['-p go --permission-mode dontAsk', 'even after you allowed it'],
  ['-p --input-format=stream-json', 'drop the call'],
  ['-p go --output-format yaml', 'text, json, stream-json'],
  ['-p go --output-format stream-json', 'requires --verbose'],
  ['-p go --settings', 'needs a value'],
  ['-p --new-option go', 'Put the prompt before it'],
  ['-p go -x', 'long form'],
])('refuses %s', (line, why) => {
  expect(() => parse(line)).toThrow(why);
});
