/** The tray's picture, drawn as pixels: only macOS can put text beside an icon, so the count is part of it. */

export const ICON_SIZE = 32;

/** Three by five, row after row. The last is a plus, for ten or more. */
const GLYPHS = [
  '010110010010111',
  '111001111100111',
  '111001111001111',
  '101101111001001',
  '111100111001111',
  '111100111101111',
  '111001001010010',
  '111101111101111',
  '111101111001111',
  '000010111010000',
];

const clamp = (value: number): number => Math.max(0, Math.min(1, value));

/** How much of a pixel a horizontal capsule covers; a circle when `halfLength` is 0. */
function capsule(x: number, y: number, centreX: number, halfLength: number, radius: number): number {
  const distance = Math.hypot(Math.max(0, Math.abs(x + 0.5 - centreX) - halfLength), y + 0.5 - ICON_SIZE / 2);
  return clamp(radius - distance + 0.5);
}

function glyph(x: number, y: number, count: number): number {
  const [column, row] = [Math.floor((x - 10) / 4), Math.floor((y - 6) / 4)];
  const isInside = column >= 0 && column < 3 && row >= 0 && row < 5;
  return isInside && GLYPHS[Math.min(count, 10) - 1]?.[row * 3 + column] === '1' ? 1 : 0;
}

/** Premultiplied BGRA. A template is a black stencil, which macOS colours to suit its menu bar. */
export function drawTrayIcon(waiting: number, isTemplate: boolean): Uint8Array {
  const pixels = new Uint8Array(ICON_SIZE * ICON_SIZE * 4);
  const colour = waiting > 0 ? [0x24, 0xb2, 0xff] : [0xf5, 0xf4, 0xf4];
  for (let y = 0; y < ICON_SIZE; y++) {
    for (let x = 0; x < ICON_SIZE; x++) {
      const [halfLength, radius] = waiting > 0 ? [0, 15] : [7, 8];
      const mark = waiting > 0 ? glyph(x, y, waiting) : capsule(x, y, 9.5, 0, 3.5);
      const body = capsule(x, y, 16, halfLength, radius) * (1 - mark);
      // Elsewhere a dark rim and mark keep it legible on a light panel.
      const alpha = isTemplate ? body : capsule(x, y, 16, halfLength, radius + 1);
      pixels.set([...colour.map((channel) => (isTemplate ? 0 : channel * body)), alpha * 255], (y * ICON_SIZE + x) * 4);
    }
  }
  return pixels;
}
