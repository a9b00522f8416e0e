import type { Column } from '@vs/core'
import { range } from '@vs/core/numeric'
import { commonLevels, observedValues } from '../problem/cells'

/** Points that spread over a column's quantiles, or stand for its commonest levels. */
export interface Grid {
  /** The points, as the column would hold them. */
  readonly values: Float64Array
  /** The same for a reader. */
  readonly at: readonly number[] | readonly string[]
  /** Quantiles of a numeric column, to show where its rows lie. */
  readonly rug: readonly number[]
  /** The point that stands for a value; −1 if none does. */
  nearest(value: number): number
}

const POINTS_OF_RUG = 150

function sortedValues(column: Column): Float64Array {
  const sorted = observedValues(column).toSorted()
  return sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1)
}

/** The distinct values, or nothing if there are more than `most`. */
function fewValues(sorted: Float64Array, most: number): number[] | undefined {
  const distinct = []
  for (let i = 0; i < sorted.length; i++)
    if (sorted[i] !== sorted[i - 1] && distinct.push(sorted[i]) > most) return undefined
  return distinct
}

/** So many of the sorted values, at even steps through the rows. */
const quantilesOf = (sorted: Float64Array, count: number) =>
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
      rug: [],
      nearest: (code) => codes.indexOf(code),
    }
  }
  const sorted = sortedValues(column)
  const at = fewValues(sorted, most) ?? [...new Set(quantilesOf(sorted, most))]
  const rug = [...new Set(quantilesOf(sorted, POINTS_OF_RUG))]
  const nearest = (value: number) => {
    let k = 0
    while (k + 1 < at.length && at[k + 1] - value < value - at[k]) k++
    return k
  }
  return { values: Float64Array.from(at), at, rug, nearest }
}
