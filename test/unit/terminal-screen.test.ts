import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pastesOf, promptHolds, showsEmptyPrompt } from '../../src/claude/terminal-screen.ts';

const RULE = '─'.repeat(40);
const screen = (...rows) => `${'\n'.repeat(12)}${rows.join('\n')}`;
const box = (text, ...below) => screen(`\x1B[38;5;244m${RULE}`, `\x1B[39m❯\u00A0${text}`, `\x1B[0m${RULE}`, ...below);

describe('the prompt box', () => {
  test.each([
    ['a cursor', box('\x1B[7m ')],
    ['a placeholder', box('\x1B[7mT\x1B[0;2mry "fix lint"')],
    ['a placeholder in colour', box('\x1B[2m\x1B[38;2;0;0;0mTry')],
    ['a named session, with CRLF', screen(`${RULE} shop ─\r`, '\x1B(B❯\u00A0\r', `${RULE}\r`)],
  ])('is empty with %s', (_, shown) => expect(showsEmptyPrompt(shown)).toBe(true));

  test.each([
    ['a draft', box('hi\x1B[7m ')],
    ['one letter under the cursor', box('\x1B[7mh')],
    ['a draft in true colour', box('\x1B[38;2;2;2;2mhi')],
    ['a draft with a dim completion', box('/c\x1B[2mlear')],
    ['a draft on the second line', box('\n  hi')],
    ['shell mode', screen(RULE, '! ', RULE)],
    ['a dialog', screen(RULE, ' Do you want to proceed?', ' ❯ 1. Yes')],
    ['a dialog under an old box', box('', ' ❯ 1. Yes')],
    ["a shell's own arrow", screen(RULE, '❯ ', RULE)],
    ['a box quoted by the model', screen(`  ${RULE}`, '  ❯\u00A0', `  ${RULE}`)],
    ['nothing', ''],
  ])('is not empty with %s', (_, shown) => expect(showsEmptyPrompt(shown)).toBe(false));

  test('holds a text only when it shows all of it and nothing else', () => {
    expect(promptHolds(box('one tw\n  o'), 'one two ')).toBe(true);
    for (const shown of ['', 'one', 'two', '/x one two', 'one two x', '[Pasted text #1]'])
      expect(promptHolds(box(shown), 'one two ')).toBe(false);
  });

  test('holds the end of a text that has scrolled', () => {
    const scrolled = screen(`${RULE} ↑ 1 more ──`, '  two', RULE);
    expect([promptHolds(scrolled, 'one\ntwo'), promptHolds(scrolled, 'two\nthree')]).toEqual([true, false]);
    expect(promptHolds(box('b\n  c\n  d'), 'a\nb\nc\nd')).toBe(true);
  });

  test('does not count under a waiting dialog', () => {
    const shown = screen('  Send or clear your', '  message to answer', '', RULE, '❯\u00A0yes', RULE);
    expect(promptHolds(shown, 'yes')).toBe(false);
  });

  test('is not the same words in the transcript above a dialog', () => {
    expect(promptHolds(screen('❯ yes', RULE, ' Do you want to proceed?', ' ❯ Yes'), 'yes')).toBe(false);
  });
});

describe('a reply', () => {
  test.each(['!ls', '\n /clear', '\x1B!ls', '\u200B/clear', '# note', 'Quit', ':wq'])('%j is no command', (text) =>
    expect(pastesOf(text)[0]).toMatch(/^Reply: /),
  );

  test.each(['exit early', 'a/b!', '👍'])('%j stays as it is', (text) => expect(pastesOf(text)).toEqual([`${text} `]));

  test('that is blank or too long is not typed', () => {
    for (const text of ['', ' \x07\n', 'x'.repeat(8001), 'x\n'.repeat(300)]) expect(pastesOf(text)).toBeUndefined();
  });

  test('goes in small pieces that hold every letter and no control character', async () => {
    const unit = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom('\n', '\r', '\x1B[201~', '\x9B', '!', '😀'.repeat(200)),
    );
    const letters = (text) => text.replace(/\P{L}/gu, '');
    const property = fc.asyncProperty(fc.array(unit, { maxLength: 15 }), async (parts) => {
      const text = `a${parts.join('')}`;
      const pieces = pastesOf(text);
      for (const piece of pieces) expect(piece).toMatch(/^(?=[^]{1,301}$)\n?[^\p{Cc}\p{Cs}]*$/u);
      expect(letters(pieces.join(''))).toBe(letters(text));
    });
    await fc.assert(property, { seed: 8 });
  });
});
