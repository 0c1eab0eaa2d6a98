/** Longer than the wait before a held key begins to repeat: 660 ms on X11, and less elsewhere by default. */
const REPEAT_MS = 750;

/** A global shortcut has no key-up and fires again while it is held, which would answer one request after another. */
export function withoutRepeats(press: () => void, now: () => number = Date.now): () => void {
  let lastAt = -Infinity;
  return () => {
    const isRepeat = now() - lastAt < REPEAT_MS;
    lastAt = now();
    if (!isRepeat) press();
  };
}
