import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draw } from '../../src/streamdeck-plugin/image/draw.ts';
import { TONES } from '../../src/streamdeck-plugin/image/face.ts';
import { wrap } from '../../src/streamdeck-plugin/image/text.ts';
import { everyImageOf, HOSTILE_TEXTS, linesOf } from '../support/deck-images.ts';

const NUMBER = /^\d+(\.\d+)?$/;
const COLOUR = /^#[0-9a-f]{6}$/;
const SIZE = { width: NUMBER, height: NUMBER };

/** What Qt's SVG renderer draws as a browser does. */
const ALLOWED = {
  svg: { ...SIZE, xmlns: /^http:\/\/www\.w3\.org\/2000\/svg$/, viewBox: /^0 0 \d+ \d+$/ },
  rect: { ...SIZE, x: NUMBER, y: NUMBER, rx: NUMBER, fill: COLOUR, 'fill-opacity': NUMBER },
  text: {
    x: NUMBER,
    y: NUMBER,
    fill: COLOUR,
    'font-family': /^[\w ]+$/,
    'font-size': NUMBER,
    'font-weight': /^(bold|normal)$/,
    'text-anchor': /^(start|middle|end)$/,
    'xml:space': /^preserve$/,
  },
};
const ATTRIBUTES = String.raw`(?: [\w:-]+="[^"<&]*")+`;
const CHARACTERS = String.raw`(?:[^<>&\p{Cc}\p{Cs}\uFFFE\uFFFF]|&(?:amp|lt|gt);)*`;
const DOCUMENT = new RegExp(
  `^<svg${ATTRIBUTES}>(?:<rect${ATTRIBUTES}/>|<text${ATTRIBUTES}>${CHARACTERS}</text>)+</svg>$`,
  'u',
);

function faultsIn(image) {
  if (!DOCUMENT.test(image)) return [image];
  return [...image.matchAll(/<(\w+)([^>]*)>/g)].flatMap(([, element, attributes]) =>
    [...attributes.matchAll(/([\w:-]+)="([^"]*)"/g)]
      .filter(([, name, value]) => !ALLOWED[element][name]?.test(value))
      .map(([attribute]) => attribute),
  );
}

const MONO = { size: 20, isMono: true };
const tenWide = (passage, maxLines = 2) => wrap({ isCode: true, ...passage }, MONO, 121, maxLines).lines;

describe('key images', () => {
  test.each(Object.entries(HOSTILE_TEXTS))('keep to the SVG that Qt draws: %s', (_, text) => {
    expect(everyImageOf(text).flatMap(faultsIn)).toEqual([]);
  });

  test('keep to it for any text', async () => {
    const unit = fc.oneof(
      fc.constantFrom('&', '<', '>', '"', ' ', '\n', '\u200D', '\uD83D', '\uFFFF'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const isValid = (text) => {
      expect(everyImageOf(text).flatMap(faultsIn)).toEqual([]);
    };
    await fc.assert(fc.property(fc.string({ unit, maxLength: 60 }), isValid), { seed: 4, numRuns: 60 });
  });

  test('keep to it in every tone', () => {
    const images = Object.keys(TONES).map((tone) => draw({ layout: 'label', tone, title: 'Allow' }, false, 0.5));
    expect(images.flatMap(faultsIn)).toEqual([]);
  });

  test('show markup as text', () => {
    expect(linesOf(draw({ layout: 'label', tone: 'plain', title: '<b>&lt;' }))).toEqual(['<b>&lt;']);
  });
});

describe('wrapping', () => {
  test.each([
    [{ text: 'npm test -- checkout' }, ['npm test', '-- checko…']],
    [{ text: 'src/cart/total.ts' }, ['src/cart/', 'total.ts']],
    [{ text: 'ls', isCut: true }, ['ls…']],
    [{ text: 'ls\nrm' }, ['ls↵rm']],
    [{ text: '\u202Els' }, ['⟨U+202E⟩l', 's']],
    [{ text: '🎉' }, ['⟨U+1F389⟩']],
    [{ text: 'one two three four five', keepsEnd: true }, ['…two three', 'four five']],
  ])('%j', (passage, lines) => {
    expect(tenWide(passage)).toEqual(lines);
  });

  test('drops no part of a command without a mark', async () => {
    const solid = (text) => text.replaceAll(' ', '');
    const isHonest = fc.property(fc.string({ maxLength: 50, size: 'max' }), (text) => {
      const shown = solid(tenWide({ text }, 3).join(''));
      const isMarked = shown.endsWith('…');
      expect(shown).toBe(isMarked ? `${solid(text).slice(0, shown.length - 1)}…` : solid(text));
    });
    await fc.assert(isHonest, { seed: 4, numRuns: 300 });
  });
});
