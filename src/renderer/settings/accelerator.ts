type Keys = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

const NAMED = /^(?:Key|Digit|Arrow)(\w+)$|^(F\d\d?|Space|Enter|Home|End|PageUp|PageDown)$/;

/** A key press as an Electron accelerator; undefined for one that cannot be a global hotkey. */
export function acceleratorOf(
  { key, code, ctrlKey, altKey, shiftKey, metaKey }: Keys,
  isMac: boolean,
): string | undefined {
  const [, short, whole] = NAMED.exec(code) ?? [];
  // The letter follows the layout, unless a modifier has turned it into another character.
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : (short ?? whole);
  if (!name || !(ctrlKey || altKey || metaKey)) return undefined;
  return [ctrlKey && 'Control', altKey && 'Alt', shiftKey && 'Shift', metaKey && (isMac ? 'Command' : 'Super'), name]
    .filter(Boolean)
    .join('+');
}
