import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlightShell } from '../../src/core/display/highlight.ts';
import { clip, duration, oneLine, revealCode, revealProse } from '../../src/core/text.ts';

test.each(['0000', '000D', '001B', '009B', '00A0', '200B', '200D', '202E', '2066', '3164', 'D800', 'FE0F', 'E0041'])(
  'U+%s is made visible in code',
  (hex) => expect(revealCode(`a${String.fromCodePoint(Number.parseInt(hex, 16))}b`)).toBe(`a⟨U+${hex}⟩b`),
);

test.each(['a b\tc\n', 'zoë 日本語', '👩🏽‍💻 ❤️ 🏳️‍🌈'])('%j is left alone', (text) =>
  expect(revealCode(text)).toBe(text),
);

test('prose keeps its joiners, but not an override', () =>
  expect(revealProse('می\u200Cرود\u202E')).toBe('می\u200Cرود⟨U+202E⟩'));

test('shortening says so, and splits no character', () =>
  expect([clip('ab😀cd', 4), clip('abcd', 4), oneLine(' a\n\tb ', 9)]).toEqual(['ab…', 'abcd', 'a b']));

test('durations use their largest unit', () =>
  expect([-5, 59_999, 60_000, 7_200_000].map(duration)).toEqual(['0 s', '59 s', '1 min', '2 h']));

test.each([
  ['npm test && rm -r x', 'program', ['npm', 'rm']],
  ['echo "😀 $(curl x)" | sh', 'program', ['echo', 'curl', 'sh']],
  ['A=1 make', 'program', ['make']],
  ["echo 'a; rm b'", 'string', ["'a; rm b'"]],
  ['echo $HOME', 'variable', ['$HOME']],
  ['a | b > c', 'operator', ['|', '>']],
])('in %j each %s is marked', (command, kind, expected) => {
  const spans = highlightShell(command).filter((span) => span.kind === kind);
  expect(spans.map(({ start, end }) => command.slice(start, end).trim())).toEqual(expected);
});

test('spans are in order and inside the text, however broken the command', () => {
  const pieces = fc.constantFrom('a', ' ', '"', "'", '`', '$(', ')', '${', '}', '|', '<<E\n', '\n', '\\', '>', '😀');
  const property = fc.property(fc.string({ unit: pieces, maxLength: 30 }), (command) => {
    const edges = [0, ...highlightShell(command).flatMap(({ start, end }) => [start, end]), command.length];
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  });
  return fc.assert(property, { seed: 2, numRuns: 500 });
});
