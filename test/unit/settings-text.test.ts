import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cayEntriesIn, entriesFor } from '../../src/claude/settings/entries.ts';
import { areSameEntries } from '../../src/claude/settings/same-entries.ts';
import { addEntries, parseSettings, removeEntries } from '../../src/claude/settings/settings-text.ts';

const FACTS = { version: '2.1.358', launcherPath: "/home/zoë's/.cay/relay", port: 4000, token: 'secret' };
const THEIRS = { type: 'command', command: 'say done' };

const wirings = fc
  .tuple(fc.constantFrom('direct', 'relayed', 'parked'), fc.boolean())
  .map(([wiring, isWindows]) => entriesFor(wiring, { ...FACTS, isWindows }));
const groups = fc.array(fc.constantFrom({ hooks: [THEIRS] }, { matcher: 'Bash', hooks: [] }, {}), { maxLength: 2 });
const hooks = fc.dictionary(fc.constantFrom('Stop', 'SessionStart', 'PreToolUse', 'Future'), groups);
const settings = fc.record({ model: fc.string(), hooks, other: fc.jsonValue({ maxDepth: 2 }) }, { requiredKeys: [] });
const spaces = fc.array(fc.constantFrom('', ' ', '\t', '\n', '\r\n', '\n  ', '\n\n\t'), { minLength: 1 });

/** Any space between any two tokens. */
const scatter = (value, gaps) =>
  JSON.stringify(value)
    .match(/"(?:\\.|[^"\\])*"|[{}[\],:]|[^"{}[\],:]+/g)
    .map((token, index) => token + gaps[index % gaps.length])
    .join('');
const tidy = fc
  .tuple(settings, fc.constantFrom('', '  ', '    ', '\t'), fc.constantFrom('\n', '\r\n'))
  .map(([value, indent, newline]) => JSON.stringify(value, null, indent).replaceAll('\n', newline));
const scattered = fc.tuple(settings, spaces).map(([value, gaps]) => scatter(value, gaps));
const texts = fc.oneof(
  { weight: 9, arbitrary: fc.tuple(fc.constantFrom('', '\uFEFF'), fc.oneof(tidy, scattered)).map((p) => p.join('')) },
  fc.constantFrom(undefined, '', '\n', '\uFEFF'),
);

const always = (...args) => fc.assert(fc.property(...args), { seed: 2, numRuns: 300 });
const read = (text) => JSON.parse(text?.replace('\uFEFF', '').trim() || '{}');

test('any text gains exactly the entries, and comes back to the byte after any rewiring', () =>
  always(texts, fc.array(wirings, { minLength: 1, maxLength: 3 }), (before, sequence) => {
    let current = before;
    for (const entries of sequence) {
      const { text, original } = addEntries(current, entries);
      expect(areSameEntries(cayEntriesIn(read(text)), entries)).toBe(true);
      current = removeEntries(text, original);
      expect(current).toBe(before);
    }
  }));

test('edits in between survive in any formatting, even a hook added to one of our groups', () =>
  always(texts, wirings, spaces, fc.boolean(), (before, entries, gaps, isFirst) => {
    const { text, original } = addEntries(before, entries);
    const edited = { added: true, ...read(text) };
    edited.hooks.SessionStart.at(-1).hooks.splice(isFirst ? 0 : 1, 0, THEIRS);
    const { hooks: had = {}, ...rest } = read(before);
    expect(read(removeEntries(scatter(edited, gaps), original))).toEqual({
      ...rest,
      added: true,
      hooks: { ...had, SessionStart: [...(had.SessionStart ?? []), { hooks: [THEIRS] }] },
    });
  }));

test.each([
  ['{\r\n\t"a": 1\r\n}', /[^\r]\n|\n /],
  ['{\n    "a": 1\n}', /\r|\t|\n( {4})* {1,3}\S/],
  ['{"a":1}', /\n/],
])('what is added to %j follows its style', (before, foreign) =>
  expect(addEntries(before, entriesFor('direct', FACTS)).text).not.toMatch(foreign),
);

test.each([
  ['{\n"a": 1,\n}', 'line 3'],
  ['{\n// note\n}', 'line 2'],
  ['{} {}', 'line 1'],
  ['{"a":\u00A01}', 'line 1'],
  ['{"a":"\t"}', 'line 1'],
  ['[]', 'JSON object'],
])('%j is refused: %s', (text, message) => expect(() => parseSettings(text)).toThrow(message));

test.each([
  ['{"hooks":[]}', '"hooks" is not an object'],
  ['{"hooks":{"Stop":{}}}', '"hooks.Stop" is not an array'],
])('nothing is added to %s', (text, message) =>
  expect(() => addEntries(text, entriesFor('direct', FACTS))).toThrow(message),
);
