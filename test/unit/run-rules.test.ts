import { expect, test } from 'vitest';
import { inputFrom } from '../../src/claude/run/gate-hook.ts';
import { absolutePattern, gateOf, isLetBy } from '../../src/claude/run/rules.ts';
import { anchorSettings } from '../../src/claude/run/settings.ts';

test.each(['', 'bash', 'Bash(git push', 'Bash()', 'Bash,Write', 'Bash Write', 'git push'])(
  '"%s" is no rule',
  (rule) => {
    expect(() => gateOf(rule, '/shop')).toThrow('is not a rule');
  },
);

test('a pattern that Claude Code would pass over is refused', () => {
  expect(() => gateOf('Agent(Explore)', '/shop')).toThrow('Use --gate Agent.');
});

test("a server's gate matches its tools, and no other server's", () => {
  const matcher = new RegExp(gateOf('mcp__shop', '/shop').triggers[0].matcher);
  expect(['mcp__shop__ship', 'mcp__shopping__ship'].filter((name) => matcher.test(name))).toEqual(['mcp__shop__ship']);
});

test.each([
  ['https://a.example.com/x', false],
  ['https://A.Example.com.:8443?x', false],
  ['https://other.test@a.example.com/', false],
  ['not a URL', false],
  ['https://example.com.other.test/a.example.com', true],
])('a gate on *.example.com lets %s by: %s', (url, expected) => {
  const [trigger] = gateOf('WebFetch(domain:*.example.com)', '/shop').triggers;
  expect(isLetBy(trigger, { tool: 'WebFetch', input: { url } })).toBe(expected);
});

test('spells a folder as a path rule does', () => {
  expect(['/', '/a[1]', String.raw`C:\Users\me`].map(absolutePattern)).toEqual([
    '/',
    String.raw`//a\[1\]`,
    '//c/Users/me',
  ]);
});

test("paths that start at the settings' folder keep their meaning, and nothing else changes", () => {
  const kept = ['Read(//etc/**)', 'Read(~/a)', 'Edit(a)', 'Bash(/bin/ls)', 5];
  const settings = (rule, path) => ({
    permissions: { deny: [rule, ...kept], defaultMode: 'plan' },
    sandbox: { filesystem: { denyRead: [path, '/etc', '~/a'] } },
  });
  expect(anchorSettings(settings('Read(/keys/**)', 'keys'), '/ci')).toEqual(settings('Read(//ci/keys/**)', '/ci/keys'));
});

test('a command that cannot be taken back to its folder has no input there', () => {
  const asked = { tool: 'PowerShell', input: { command: 'git push' }, cwd: '/shop/api' };
  expect([inputFrom('/shop', asked), inputFrom('/shop/api', asked)]).toEqual([undefined, asked.input]);
});
