import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eachLine } from '../../src/core/body.ts';
import { diffTexts, showChange } from '../../src/core/display/diff.ts';

const SIGNS = { added: '+', removed: '-', context: ' ', gap: '…' };
const draw = (block) => block.lines?.map(({ number = '', kind, text }) => number + SIGNS[kind] + text) ?? block.type;
const write = (content) => ({ type: 'write', content });
const edit = (find, replacement, everywhere = false) => ({ type: 'replace', find, replacement, everywhere });

test.each([
  ['a new file', write('a\nb\n'), '', [['1+a', '2+b']]],
  ['an overwrite', write('a\nc\n'), 'a\nb\n', [['1 a', '2-b', '2+c']]],
  ['a write that changes nothing', write('a\n'), 'a\n', ['warning']],
  ['an unreadable file', write('a'), undefined, ['warning', ['1+a']]],
  ['an edit in a CRLF file', edit('a\nb', 'a\nc'), 'a\r\nb\r\n', [['1 a', '2-b', '2+c']]],
  ['a replacement with $&', edit('a', '$&$&'), 'a\n', [['1-a', '1+$&$&']]],
  ['text that is not in the file', edit('x', 'y'), 'a\n', ['warning', ['-x', '+y']]],
  [
    'matches far apart',
    edit('x', 'y', true),
    `${'abcdxefghijkx'.split('').join('\n')}\n`,
    [['2 b', '3 c', '4 d', '5-x', '5+y', '6 e', '7 f', '8 g', '…', '10 i', '11 j', '12 k', '13-x', '13+y']],
  ],
])('shows %s', (_, change, file, expected) => expect(showChange(change, file).map(draw)).toEqual(expected));

test('every number names its line, and the unchanged lines are the same on both sides', () => {
  const files = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n'), { maxLength: 30, size: 'max' });
  const property = fc.property(files, files, (before, after) => {
    const { lines } = diffTexts(before.join(''), after.join(''));
    for (const { kind, number, text } of lines.filter((line) => line.kind !== 'gap'))
      expect((kind === 'removed' ? before : after)[number - 1]).toBe(`${text}\n`);
    const without = (file, kind) =>
      file.filter((_, index) => !lines.some((line) => line.kind === kind && line.number === index + 1));
    expect(without(before, 'removed')).toEqual(without(after, 'added'));
  });
  return fc.assert(property, { seed: 2, numRuns: 300 });
});

test('a replacement that would multiply into a huge file is shown once, with its count', () => {
  const [warning, diff] = showChange(edit('a', 'b'.repeat(100_000), true), 'a\n'.repeat(10_000));
  expect(warning.text).toContain('10,000 times');
  expect(diff).toMatchObject({ added: 1, removed: 1 });
});

test('a very long run travels in bundles, which come apart into the same numbered lines', () => {
  const added = Array.from({ length: 10_030 }, (_, index) => `line ${index}`);
  const { lines } = diffTexts('first\n', `first\n${added.join('\n')}\n`);
  expect(lines.length).toBeLessThan(300);
  expect(lines.flatMap(eachLine).slice(1)).toEqual(
    added.map((text, index) => ({ kind: 'added', number: index + 2, text })),
  );
});
