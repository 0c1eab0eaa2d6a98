/** `listing` is the command that shows the ids. */
export function byIdPrefix<Item extends { readonly id: string }>(
  items: readonly Item[],
  prefix: string,
  listing: string,
): Item {
  const [item, other] = items.filter(({ id }) => prefix && id.startsWith(prefix));
  if (item && !other) return item;
  throw new Error(`${other ? 'That id is ambiguous' : 'Nothing has that id'}. \`${listing}\` lists them.`);
}
