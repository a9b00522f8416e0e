import type { Column } from '@vs/core'
import { medianInPlace, selectRank } from '@vs/core/numeric'
import { normalQuantile } from '@vs/core/tails'
import { distinctOf, rowsWhere, type Summary } from './summary'

/** A far cell is this many times as far from the median as any cell before the gap. */
const GAP = Math.sqrt(10)
/** −log of the chance that the column's own tail leaves such a gap. */
const SURPRISE = 7
/** The cells before a gap that show how heavy that tail is. */
const TAIL = 20
/** More far cells than this are a feature of the column. */
const mostFar = (cells: number) => Math.max(1, Math.floor(0.05 * cells))
const FEWEST_VALUES = 10
/** χ² with one degree of freedom, at 1%. */
const TELLING = 6.63

/** Far cells matter only if they hold a visible share of the variance. This spares most columns a sort. */
function hasHeavyTail(values: Float64Array, { mean, deviation, least, most }: Summary): boolean {
  const reach = 3.5 * deviation
  if (most - mean <= reach && mean - least <= reach) return false
  let beyond = 0
  for (let row = 0; row < values.length; row++) {
    const distance = Math.abs(values[row] - mean)
    if (distance > reach) beyond += (distance / deviation) ** 2
  }
  return beyond > 0.03 * values.length
}

/**
 * The distance at which the innermost wide gap begins. In a tail of Hill index γ, the k-th spacing
 * of the log distances is exponential with mean γ/k, so a skewed column needs a wider gap.
 */
function reachOf(descending: Float64Array): number {
  for (let k = mostFar(descending.length); k > 0; k--) {
    const ratio = descending[k - 1] / descending[k]
    if (!(ratio > GAP)) continue
    const tail = distinctOf(descending.subarray(k)).filter((distance) => distance > 0)
    const count = Math.min(TAIL, tail.length >> 1)
    let index = 0
    for (let i = 0; i < count; i++) index += Math.log(tail[i] / tail[count]) / count
    if (2 * count >= FEWEST_VALUES && k * Math.log(ratio) > SURPRISE * index) return descending[k]
  }
  return Infinity
}

/** Each filled cell's distance from the median, in no order. */
function distancesOf(values: Float64Array, room: Float64Array) {
  let count = 0
  for (let row = 0; row < values.length; row++)
    if (!Number.isNaN(values[row])) room[count++] = values[row]
  const distances = room.subarray(0, count)
  const median = medianInPlace(distances)
  for (let i = 0; i < count; i++) distances[i] = Math.abs(distances[i] - median)
  return { median, distances }
}

/** Whether a wide gap parts any of the greatest distances. Most skewed columns need no more sorting than this. */
function hasGap(distances: Float64Array): boolean {
  const first = distances.length - 1 - mostFar(distances.length)
  selectRank(distances, first)
  const greatest = distances.subarray(first).sort()
  for (let i = 1; i < greatest.length; i++) if (greatest[i] / greatest[i - 1] > GAP) return true
  return false
}

export const NO_ROWS = new Int32Array()

/** The rows of the few cells that a wide gap parts from the rest of their column. Overwrites `room`. */
export function findFarCells(
  values: Float64Array,
  summary: Summary,
  room: Float64Array,
): Int32Array {
  if (!hasHeavyTail(values, summary)) return NO_ROWS
  const { median, distances } = distancesOf(values, room)
  const reach = hasGap(distances) ? reachOf(distances.sort().reverse()) : Infinity
  return reach < Infinity ? rowsWhere(values, (value) => Math.abs(value - median) > reach) : NO_ROWS
}

/** The normal score of a row's response: Φ⁻¹ of its mid-rank. */
function normalScore(values: Float64Array, row: number): number {
  let [below, filled] = [0, 0]
  for (let other = 0; other < values.length; other++) {
    if (Number.isNaN(values[other])) continue
    below += values[other] < values[row] ? 1 : values[other] === values[row] ? 0.5 : 0
    filled++
  }
  return Number.isNaN(values[row]) ? 0 : normalQuantile(below / filled)
}

/** Whether the responses stand out in these rows too, which a slip of the pen would not cause. */
export function isBorneOut(rows: Int32Array, responses: readonly Column[]): boolean {
  const energies = responses.map(({ values }) => {
    // At most so many, evenly spread in the response's order, as each takes a pass over the rows.
    const ordered = rows.toSorted((a, b) => values[a] - values[b])
    const count = Math.min(rows.length, 4 * TAIL)
    let total = 0
    for (let i = 0; i < count; i++) {
      total += normalScore(values, ordered[Math.floor(((i + 0.5) * rows.length) / count)])
    }
    return total ** 2 / count
  })
  return energies.reduce((sum, energy) => sum + energy) > TELLING * responses.length
}
