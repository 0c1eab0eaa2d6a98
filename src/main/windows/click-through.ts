import { type BrowserWindow, screen } from 'electron';
import type { Outline } from '../../core/bridge.ts';
import { contains, shapeOf } from './geometry.ts';
import type { IslandRecipe } from './window-options.ts';

export interface ClickThrough {
  outline(outline: Outline): void;
  pointer(isOnIsland: boolean): void;
}

/** A fast exit can lose the page's leave event, and the whole stage would then go on catching clicks. */
const POINTER_CHECK_MS = 200;

function byIgnoringMouse(window: BrowserWindow): ClickThrough {
  let island: Outline = { x: 0, y: 0, width: 0, height: 0, radius: 0 };
  let check: NodeJS.Timeout | undefined;
  function follow(): void {
    const [stage, cursor] = [window.getBounds(), screen.getCursorScreenPoint()];
    pointer(contains(island, { x: cursor.x - stage.x, y: cursor.y - stage.y }));
  }
  function pointer(isOnIsland: boolean): void {
    clearTimeout(check);
    window.setIgnoreMouseEvents(!isOnIsland, { forward: true });
    if (isOnIsland) check = setTimeout(follow, POINTER_CHECK_MS);
  }
  window.on('closed', () => clearTimeout(check));
  pointer(false);
  return {
    pointer,
    outline(outline) {
      island = outline;
      follow();
    },
  };
}

export function clickThrough(window: BrowserWindow, way: IslandRecipe['clickThrough']): ClickThrough {
  if (way === 'ignore-mouse') return byIgnoringMouse(window);
  const outline = (island: Outline): void => {
    if (way === 'shape') window.setShape(shapeOf(island));
    else window.setBounds({ height: Math.max(1, Math.ceil(island.y + island.height)) });
  };
  return { outline, pointer() {} };
}
