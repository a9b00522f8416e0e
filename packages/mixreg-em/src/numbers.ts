import type { Combination } from './em/component'

/** It first held fractions, so the engine keeps it, and its copies, as unboxed doubles. */
const ZEROS = Array.from({ length: 256 }, () => 0.5).fill(0)

export function zeros(count: number): number[] {
  return count <= ZEROS.length ? ZEROS.slice(0, count) : new Array<number>(count).fill(0)
}

/** y += scale·x */
export function addScaled(scale: number, x: ArrayLike<number>, y: number[] | Float64Array): void {
  for (let i = 0; i < x.length; i++) y[i] += scale * x[i]
}

export const ascending = (a: number, b: number) => a - b

/** The distinct entries of several lists, in increasing order. */
export function union(lists: readonly (readonly number[])[]): number[] {
  const all: number[] = []
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      let place = all.length
      while (place > 0 && all[place - 1] > list[i]) place--
      if (place === all.length && all[place - 1] !== list[i]) all.push(list[i])
      else if (all[place - 1] !== list[i]) all.splice(place, 0, list[i])
    }
  }
  return all
}

/** The indices of the `count` largest positive values, largest first. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = []
  let bar = 0
  for (let index = 0; index < values.length && count > 0; index++) {
    if (!(values[index] > bar)) continue
    let place = Math.min(best.length, count - 1)
    for (; place > 0 && values[best[place - 1]] < values[index]; place--) {
      best[place] = best[place - 1]
    }
    best[place] = index
    if (best.length === count) bar = values[best[count - 1]]
  }
  return best
}

/** A Combination's coefficients on other columns; zero on those that it lacks. */
export function carriedOver(columns: readonly number[], from: Combination): number[] {
  return columns.map(
    (column, j) =>
      from.coefficients[from.columns[j] === column ? j : from.columns.indexOf(column)] ?? 0,
  )
}

/** The item with the greatest value; the first of equals. */
export function bestBy<Item>(
  items: readonly Item[],
  value: (item: Item) => number,
): Item | undefined {
  const values = items.map(value)
  return items[values.reduce((best, each, index) => (each > values[best] ? index : best), 0)]
}
