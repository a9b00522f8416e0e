import type { Column } from '@vs/core'
import { range } from '@vs/core/numeric'

/** The part that a value's size has in placing the knots. Its rank has the rest. */
const BY_SIZE = 0.4
/** A piece of a spline holds so many rows at least. */
const ROWS_PER_PIECE = 4

const sortedColumns = new WeakMap<Column, Float64Array>()

/**
 * Knots at even ranks leave a predictor's long tail to one piece, and knots at even values leave
 * its bulk to one. These are even in a blend of the two. There are none if ties would merge them.
 */
export function knotsOf(column: Column, count: number): number[] | undefined {
  const sorted = sortedColumns.get(column) ?? column.values.toSorted()
  sortedColumns.set(column, sorted)
  const last = sorted.length - 1
  const places = [0]
  for (let rank = 1; rank <= last; rank++) {
    const gap = (sorted[rank] - sorted[rank - 1]) / (sorted[last] - sorted[0])
    const step = BY_SIZE * gap + (1 - BY_SIZE) / last
    places.push(places[rank - 1] + Math.min(step, 1 / (ROWS_PER_PIECE * (count - 1))))
  }
  const knots = range(count).map((knot) => {
    const place = (places[last] * knot) / (count - 1)
    const [below, above] = [
      places.findLastIndex((each) => each < place + 1e-9),
      places.findIndex((each) => each > place - 1e-9),
    ]
    return (sorted[below] + sorted[above]) / 2
  })
  return new Set(knots).size === count ? knots : undefined
}
