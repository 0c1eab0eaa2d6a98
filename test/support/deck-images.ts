/** Reading the plugin's images, and laying them out as a deck. */
import { draw } from '../../src/streamdeck-plugin/image/draw.ts';

export const HOSTILE_TEXTS = {
  empty: '',
  markup: `a && b </text><image href="x"/> ]]> &amp; '"`,
  escapes: '\x1b[31mred\x00\x07\r\n\t\u202Eevil\u200B\uFFFE\uD800',
  emoji: '👨‍👩‍👧 🎉🇯🇵👍🏽'.repeat(9),
  cjk: '日本語のプロジェクト、한국어。'.repeat(9),
  cyrillic: 'Широкая юбка ЖЮЩ '.repeat(9),
  arabic: 'مرحبا بالعالم '.repeat(9),
  accents: `e${'\u0301'.repeat(500)}`,
  wide: 'W@mM%'.repeat(2000),
  words: 'Rate limiting is in, behind a flag. '.repeat(300),
};

/** Every layout, on a key and on the strip, with the text in each place that takes any. */
export function everyImageOf(text) {
  const passages = [{ text }, { text, isCode: true }, { text, isCode: true, keepsEnd: true }];
  const button = { tone: 'allow', text, hasEarlier: true, hasLater: true };
  const label = { layout: 'label', tone: 'raised', title: text };
  const card = { layout: 'card', tone: 'attention', heading: text, caption: text, counter: '10 / 12', button };
  return [
    draw(label),
    draw({ ...label, title: '100%', detail: 'context', note: text, meter: 1 }),
    ...passages.flatMap((passage) => [
      draw({ ...label, detail: passage, note: text }, false, 0.3),
      draw({ ...label, detail: passage, isMarked: true }),
      draw({ ...card, body: passage }),
      draw({ ...card, body: passage }, true),
    ]),
  ];
}

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

export const linesOf = (image = '') =>
  [...image.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, line]) =>
    line.replace(/&\w+;/g, (name) => ENTITIES[name]),
  );

export const wordsOf = (image) => linesOf(image).join(' ');

export const groundOf = (image = '') => /<rect[^>]* fill="(#\w+)"/.exec(image)?.[1];

const picture = (image, radius) =>
  `<img style="border-radius:${radius}px" src="data:image/svg+xml,${encodeURIComponent(image)}">`;

/** A device as HTML: rows of keys and, on a Stream Deck +, a strip. */
export function deckHtml(rows, strip) {
  const keys = rows.flat().map((image) => picture(image, 20));
  const touch = strip ? `<div style="grid-column:1/-1;background:#000;display:flex">${picture(strip, 0)}</div>` : '';
  const grid = `display:inline-grid;grid-template-columns:repeat(${rows[0].length},144px);gap:20px`;
  return `<div style="${grid};padding:30px;border-radius:36px;background:#1d1d21">${keys.join('')}${touch}</div>`;
}
