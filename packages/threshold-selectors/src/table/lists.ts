export const without = <Item>(items: readonly Item[], unwanted: Item) =>
  items.filter((item) => item !== unwanted)

/** The same for any order of the same numbers. */
export const keyOf = (items: readonly number[]) => items.toSorted((a, b) => a - b).join()

/** Every choice of `size` items, each in the list's order, sorted by their last item. */
export function subsets<Item>(items: readonly Item[], size: number): Item[][] {
  if (size === 0) return [[]]
  if (size === 1) return items.map((item) => [item])
  const all: Item[][] = []
  items.forEach((last, end) => {
    for (const others of subsets(items.slice(0, end), size - 1)) all.push(others.concat([last]))
  })
  return all
}

/** Every way to take one item from each list. */
export function crossings<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  let ways: Item[][] = [[]]
  for (const list of lists) {
    const longer: Item[][] = []
    for (const way of ways) for (const item of list) longer.push(way.concat([item]))
    ways = longer
  }
  return ways
}
