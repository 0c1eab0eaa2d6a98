import type { Rectangle } from 'electron';
import type { Outline, Size } from '../../core/bridge.ts';

export interface Screen {
  readonly bounds: Rectangle;
  readonly workArea: Rectangle;
}

/** Room for the largest card and its shadow. The window keeps this size, and the island moves inside it. */
const STAGE: Size = { width: 540, height: 680 };

/** Around the notch where there is one, and otherwise just below any menu bar or panel. `position` is from -100 to 100. */
export function stageBounds({ bounds, workArea }: Screen, notch: Size | undefined, position = 0): Rectangle {
  const area = notch ? bounds : workArea;
  const width = Math.min(STAGE.width, area.width);
  return {
    x: area.x + Math.round(((area.width - width) * (100 + position)) / 200),
    y: area.y,
    width,
    height: Math.min(STAGE.height, area.height),
  };
}

/** A rounded rectangle as rows, which is all that a window shape can be. Rounded outward, so that no edge is cut. */
export function shapeOf(outline: Outline): Rectangle[] {
  const [x, y] = [Math.floor(outline.x), Math.floor(outline.y)];
  const [width, height] = [Math.ceil(outline.x + outline.width) - x, Math.ceil(outline.y + outline.height) - y];
  // An empty list would mean "the whole window".
  if (width <= 0 || height <= 0) return [{ x: 0, y: 0, width: 1, height: 1 }];

  const radius = Math.floor(Math.min(outline.radius, width / 2, height / 2));
  const corners = Array.from({ length: radius }, (_, row) => {
    const inset = Math.floor(radius - Math.sqrt(radius ** 2 - (radius - row - 1) ** 2));
    return [y + row, y + height - 1 - row].map((top) => ({
      x: x + inset,
      y: top,
      width: width - 2 * inset,
      height: 1,
    }));
  });
  return [{ x, y: y + radius, width, height: height - 2 * radius }, ...corners.flat()];
}

export function contains({ x, y, width, height }: Rectangle, point: { x: number; y: number }): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/** A chosen display that is unplugged gives way to the primary one until it is back. */
export function chooseDisplay<Display extends { readonly id: number }>(
  choice: string,
  all: readonly Display[],
  primary: Display,
  underPointer: () => Display,
): Display {
  return choice === 'pointer' ? underPointer() : (all.find(({ id }) => String(id) === choice) ?? primary);
}
