export const range = (count: number) => Array.from({ length: count }, (_, index) => index)

export const without = <Item>(items: readonly Item[], unwanted: Item) =>
  items.filter((item) => item !== unwanted)

/** Every choice of `size` items, each in the list's order, sorted by their last item. */
export function subsets<Item>(items: readonly Item[], size: number): Item[][] {
  if (size === 0) return [[]]
  return items.flatMap((last, end) =>
    subsets(size > 1 ? items.slice(0, end) : [], size - 1).map((others) => [...others, last]),
  )
}

/** Every way to take one item from each list. */
export function crossings<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  return lists.reduce<Item[][]>(
    (ways, list) => ways.flatMap((way) => list.map((item) => [...way, item])),
    [[]],
  )
}
