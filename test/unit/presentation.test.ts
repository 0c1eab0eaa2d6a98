import { expect, test } from 'vitest';
import { MAX_SHOWN } from '../../src/claude/permission.ts';
import { bashRequest, fixture } from '../support/fixtures.ts';
import { questionOf } from '../support/store.ts';

const using = (tool_name, tool_input) => questionOf(fixture('PermissionRequest.Bash', { tool_name, tool_input }));
const fields = (name, value) => ({ type: 'fields', fields: [{ name, value }] });

test.each([
  ['Bash', 'Build the site', 'node build.js', [{ type: 'shell', text: 'node build.js' }]],
  ['Read', 'Read a file', '/home/dev/outside.txt', [{ text: '/home/dev/outside.txt' }]],
  ['Edit', 'Edit nav.css', '/home/dev/project/nav.css', [{ type: 'replace', find: 'red', replacement: 'blue' }]],
  ['Write', 'Write notes.md', '/home/dev/project/notes.md', [{ type: 'write', content: '# Notes\n\nFirst line.\n' }]],
  ['WebFetch', 'Fetch', '/docs', [{ text: 'http://127.0.0.1:36985/docs' }, fields('prompt', 'Summarise the page')]],
  ['mcp', 'Use add_note on the MCP server notes', 'hello', [fields('text', 'hello')]],
])('%s is titled "%s"', (name, title, summary, blocks) =>
  expect(questionOf(fixture(`PermissionRequest.${name}`))).toMatchObject({
    ask: { title, summary: expect.stringContaining(summary), isCut: false },
    blocks,
  }),
);

test.each([
  ['Bash', { command: 'ls', dangerouslyDisableSandbox: true }, 'outside the sandbox'],
  ['Bash', { command: 'ls', future: 'flag' }, 'flag'],
  ['Bash', { command: ['not', 'text'] }, 'not'],
  ['Write', { file_path: '/a', content: { odd: 1 } }, 'odd'],
  ['Teleport', { to: null }, 'null'],
  ['Teleport', JSON.parse('{"__proto__":"smuggled"}'), 'smuggled'],
])('nothing of %s %j is hidden', (tool, input, text) =>
  expect(JSON.stringify(using(tool, input).blocks)).toContain(text),
);

test('a path that only starts like the project is shown whole', () =>
  expect(using('Write', { file_path: '/home/dev/project-2/a', content: '' }).ask.title).toContain(
    '/home/dev/project-2',
  ));

test('a command too large to show says so, and cannot be allowed', () => {
  const { ask, blocks } = questionOf(bashRequest('x'.repeat(MAX_SHOWN + 5)));
  expect(ask.isCut).toBe(true);
  expect(ask.accepts.map(({ type }) => type)).not.toContain('allow');
  expect(blocks[0]).toEqual({ type: 'warning', text: expect.stringContaining('5 characters') });
});
