/** Faces as SVG. */
import { type Card, type Colours, type Face, type Label, TONES } from './face.ts';
import { type Anchor, rect, type Size, svg, text } from './svg.ts';
import { type Lines, type Passage, type Type, widthOf, wrap } from './text.ts';

/** Twice the pixels of the smallest keys. */
export const KEY: Size = { width: 144, height: 144 };
/** One dial's part of the touch strip. */
export const STRIP: Size = { width: 200, height: 100 };

const MARGIN = 8;
const FRAME = 4;
const LEADING = 1.14;
const SMALL: Type = { size: 19 };
const DETAIL: Type = { size: 20, isBold: true };

interface Block extends Lines {
  readonly type: Type;
  readonly fill: string;
}

const heightOf = ({ lines, type }: Block): number => lines.length * type.size * LEADING;

/** Sets the passage in the first of the types that shows it whole in that much room, or else in the last. */
function set(passage: Passage, types: readonly [...Type[], Type], fill: string, room: Size): Block {
  const blocks = types.map((type) => {
    const maxLines = Math.max(1, Math.floor(room.height / (type.size * LEADING)));
    return { ...wrap(passage, type, room.width, maxLines), type, fill };
  });
  return blocks.reduceRight((smaller, block) => (block.isCut || block.splitsWord ? smaller : block));
}

function stack(blocks: readonly Block[], x: number, middle: number, anchor: Anchor, gap = 0): string[] {
  let top = middle - blocks.reduce((sum, block) => sum + heightOf(block) + gap, -gap) / 2;
  return blocks.flatMap((block) => {
    const { lines, type, fill } = block;
    const baseline = top + type.size * 0.9;
    top += heightOf(block) + gap;
    return lines.map((line, index) => text(line, x, baseline + index * type.size * LEADING, type, fill, anchor));
  });
}

const lineOf = (words: string, type: Type, fill: string, width: number): Block =>
  set({ text: words }, [type], fill, { width, height: 0 });

const bold = (size: number): Type => ({ size, isBold: true });

function drawLabel({ tone, title, detail, note, meter, isMarked }: Label, size: Size): string[] {
  const { ink, dim } = TONES[tone];
  const [width, centre, gap] = [size.width - 2 * MARGIN, size.width / 2, 3];
  const below = meter === undefined ? 0 : 16;
  const last = note ? [lineOf(note, SMALL, dim, width)] : [];
  const height = size.height - 2 * MARGIN - below - (note ? SMALL.size * LEADING + gap : 0);

  // A title with more to come under it leaves at least half of the room.
  const titleRoom = { width, height: detail ? Math.max(height / 2, 47) : height };
  const first = set({ text: title }, [bold(32), bold(28), bold(24), bold(22), bold(20)], ink, titleRoom);
  const passage = typeof detail === 'string' ? { text: detail } : detail;
  const detailRoom = { width, height: height - heightOf(first) - gap };
  const middle = passage ? [set(passage, [{ ...DETAIL, isBold: passage.isCode }], dim, detailRoom)] : [];

  const parts = stack([first, ...middle, ...last], centre, (size.height - below) / 2, 'middle', gap);
  if (isMarked) parts.push(rect({ x: centre - 16, y: size.height - 12, width: 32, height: 6 }, ink, 3));
  if (meter !== undefined) {
    const track = { x: 22, y: size.height - 26, width: size.width - 44, height: 8 };
    const filled = Math.max(track.height, track.width * Math.min(1, meter));
    parts.push(rect(track, ink, 4, 0.25), rect({ ...track, width: filled }, ink, 4));
  }
  return parts;
}

/** A line with words on the left, which give way to a few on the right. */
function row(left: string, right: string, [type, fill]: [Type, string], { width }: Size, middle: number): string[] {
  const end = lineOf(right, { size: type.size }, TONES.plain.dim, width / 2);
  const taken = right ? widthOf(end.lines.join(''), end.type) + 6 : 0;
  const start = lineOf(left, type, fill, width - 2 * MARGIN - taken);
  return [...stack([start], MARGIN, middle, 'start'), ...(right ? stack([end], width - MARGIN, middle, 'end') : [])];
}

function drawBody(body: Passage, sizes: readonly [number, number], room: Size, middle: number): string[] {
  const typeOf = (size: number): Type => ({ size, isBold: true, isMono: body.isCode });
  return stack([set(body, [typeOf(sizes[0]), typeOf(sizes[1])], TONES.plain.ink, room)], MARGIN, middle, 'start');
}

function drawKeyCard({ tone, heading, body, caption, counter = '' }: Card): string[] {
  return [
    ...row(heading, '', [DETAIL, TONES[tone].ink], KEY, 21),
    ...drawBody(body, [26, 21], { width: KEY.width - 2 * MARGIN, height: 74 }, 72),
    ...row(caption, counter, [SMALL, TONES.plain.dim], KEY, 124),
  ];
}

function drawStripCard({ tone, heading, body, caption, counter = '', button }: Card): string[] {
  const width = STRIP.width - 2 * MARGIN;
  const parts = [
    ...row(`${heading} · ${caption}`, counter, [bold(14), TONES[tone].ink], STRIP, 13),
    ...drawBody(body, [18, 16], { width, height: 44 }, 46),
  ];
  if (!button) return parts;
  const { ground, ink } = TONES[button.tone];
  const arrow = (mark: string, x: number): string => text(mark, x, 89, bold(20), ink, 'middle');
  return [
    ...parts,
    rect({ x: MARGIN, y: 71, width, height: 25 }, ground, 8),
    ...stack([lineOf(button.text, bold(15), ink, width - 36)], STRIP.width / 2, 84, 'middle'),
    ...(button.hasEarlier ? [arrow('‹', MARGIN + 10)] : []),
    ...(button.hasLater ? [arrow('›', STRIP.width - MARGIN - 10)] : []),
  ];
}

/** `held` is how far a press-and-hold has got, from 0 to 1. */
export function draw(face: Face, isStrip = false, held = 0): string {
  const size = isStrip ? STRIP : KEY;
  const whole = { x: 0, y: 0, ...size };
  const content = face.layout === 'label' ? drawLabel(face, size) : isStrip ? drawStripCard(face) : drawKeyCard(face);
  const { ground, alarm }: Colours = TONES[face.tone];
  const inside = { x: FRAME, y: FRAME, width: size.width - 2 * FRAME, height: size.height - 2 * FRAME };
  const back = alarm ? [rect(whole, alarm), rect(inside, ground, 16)] : [rect(whole, ground)];
  if (held > 0) back.push(rect({ ...whole, width: size.width * held }, alarm ?? '#ffffff', 0, alarm ? 1 : 0.25));
  return svg(size, [...back, ...content]);
}
