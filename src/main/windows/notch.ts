import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Size } from '../../core/bridge.ts';
import type { Screen } from './geometry.ts';

/** Electron has no safe-area API. This prints the notch of the one screen that has it, as "width height". */
const MEASURE = `ObjC.import('AppKit');
const notched = ObjC.unwrap($.NSScreen.screens).find((screen) => screen.safeAreaInsets.top > 0);
notched ? [notched.frame.size.width - notched.auxiliaryTopLeftArea.size.width - notched.auxiliaryTopRightArea.size.width, notched.safeAreaInsets.top].join(' ') : '0 0'`;

/** `measured` is the script's output. When that failed, a tall menu bar on the built-in screen gives a notch away. */
export function notchOf(
  { bounds, workArea, internal }: Screen & { internal: boolean },
  measured: string,
): Size | undefined {
  if (!internal) return undefined;
  const [, width, height] = /^([\d.]+) ([\d.]+)$/.exec(measured.trim()) ?? [];
  if (height)
    return Number(height) > 0 ? { width: Math.ceil(Number(width)), height: Math.ceil(Number(height)) } : undefined;
  const menuBar = workArea.y - bounds.y;
  return menuBar >= 30 ? { width: 200, height: menuBar } : undefined;
}

export async function measureNotch(): Promise<string> {
  const run = promisify(execFile)('/usr/bin/osascript', ['-l', 'JavaScript', '-e', MEASURE], { timeout: 3000 });
  return run.then(
    ({ stdout }) => stdout,
    () => '',
  );
}
