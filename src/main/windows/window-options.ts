import type { BrowserWindowConstructorOptions, WebPreferences } from 'electron';
import type { WindowSystem } from './window-system.ts';

export interface IslandRecipe {
  readonly options: BrowserWindowConstructorOptions;
  /** Absent where a window cannot keep itself on top. */
  readonly level?: 'status' | 'pop-up-menu' | 'floating';
  /** How clicks beside the island reach the window beneath, since transparent pixels still catch them. */
  readonly clickThrough: 'ignore-mouse' | 'shape' | 'fit-window';
}

export function safePreferences(preload: string): WebPreferences {
  return {
    preload,
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    webviewTag: false,
    spellcheck: false,
  };
}

const OVERLAY: BrowserWindowConstructorOptions = {
  title: 'Cay',
  show: false,
  frame: false,
  transparent: true,
  hasShadow: false,
  resizable: false,
  movable: false,
  minimizable: false,
  maximizable: false,
  fullscreenable: false,
  roundedCorners: false,
  focusable: false,
  skipTaskbar: true,
  alwaysOnTop: true,
};

export function islandRecipe(system: WindowSystem): IslandRecipe {
  switch (system) {
    case 'macos': {
      // A panel joins every Space. Only a window that may be larger than the screen can cover the menu bar.
      const panel = {
        type: 'panel',
        enableLargerThanScreen: true,
        acceptFirstMouse: true,
        hiddenInMissionControl: true,
      };
      return { options: { ...OVERLAY, ...panel }, level: 'status', clickThrough: 'ignore-mouse' };
    }
    case 'windows':
    case 'x11':
      // On X11 a window that cannot be focused bypasses the window manager, which puts it on every workspace.
      return { options: { ...OVERLAY, type: 'toolbar' }, level: 'pop-up-menu', clickThrough: 'shape' };
    case 'wayland':
      // The compositor places and stacks every window, so the island is an ordinary one that the user can find.
      return {
        options: { ...OVERLAY, focusable: true, movable: true, skipTaskbar: false, alwaysOnTop: false },
        clickThrough: 'fit-window',
      };
  }
}

/** The island's twin, which stands in its place for typing: on X11 a window cannot become focusable later. */
export function typingRecipe(system: WindowSystem): IslandRecipe {
  const { options, clickThrough } = islandRecipe(system);
  // A higher level would cover an input method's list of candidates.
  return {
    options: { ...options, focusable: true, type: system === 'x11' ? undefined : options.type },
    level: 'floating',
    clickThrough,
  };
}
