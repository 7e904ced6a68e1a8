/** Appends `item` to the list under `key`, for a loop that `Map.groupBy` cannot replace. */
export function appendToGroup<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** Keeps one item per key: the last, at the index of the first. */
export const deduplicateBy = <Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [getKey(item), item])).values(),
];
