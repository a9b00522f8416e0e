import type { Column } from '@vs/core'
import { range } from '@vs/core/numeric'
import { commonLevels, observedValues } from '../problem/cells'

/** Points that spread over a column's quantiles, or stand for its commonest levels. */
export interface Grid {
  /** The points, as the column would hold them. */
  readonly values: Float64Array
  /** The same for a reader. */
  readonly at: readonly number[] | readonly string[]
  /** The point that stands for a value; −1 if none does. */
  nearest(value: number): number
}

export const sortedValues = (column: Column) =>
  observedValues(column)
    .filter((value) => !Number.isNaN(value))
    .sort()

/** So many of the sorted values, at even steps through the rows. */
export const quantilesOf = (sorted: Float64Array, count: number) =>
  range(Math.min(count, sorted.length)).map(
    (k, _, { length }) => sorted[Math.floor(((k + 0.5) * sorted.length) / length)],
  )

/** A value that many rows hold is always a point, and so is every value of a column that has few. */
export function gridOf(column: Column, most: number): Grid {
  const { levels } = column
  if (levels) {
    const codes = commonLevels(column, most, 1)
    return {
      values: Float64Array.from(codes),
      at: codes.map((code) => levels[code]),
      nearest: (code) => codes.indexOf(code),
    }
  }
  const sorted = sortedValues(column)
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1])
  const at = distinct.length <= most ? [...distinct] : [...new Set(quantilesOf(sorted, most))]
  const nearest = (value: number) => {
    let k = 0
    while (k + 1 < at.length && at[k + 1] - value < value - at[k]) k++
    return k
  }
  return { values: Float64Array.from(at), at, nearest }
}
