import { type Column, type Dataset, InputError, type SparseColumns } from '@vs/core'
import { isConstant } from '@vs/core/columns'
import {
  type Allocate,
  dot,
  paddedLength,
  type Vector,
  type Workspace,
  weightedSums,
} from '@vs/kernels'
import { normaliseWeights } from '../solver/weights'

/** Squares of numbers outside this range, or its inverse, leave the range of a double. */
const LARGEST = 1e140
/** Sums about a point further from the mean than this many deviations are taken again. */
const FAR = 30
const PERIOD = 1009

export interface Moments {
  readonly mean: number
  /** With the divisor Σw, and exactly 0 for a constant column. */
  readonly deviation: number
  /** The standardised column's size along a fixed random direction, which its copies share. */
  readonly signature: number
}

/** Takes the weighted moments of numeric columns. */
export class WeightedMoments {
  /** With a sum of 1. */
  readonly weights: Vector
  private readonly direction: Vector
  private readonly space: Workspace
  private readonly drift: number
  private readonly column: Vector
  private readonly sums: Vector

  constructor({ rowCount: rows, weights }: Dataset, allocate: Allocate) {
    const space = allocate(3 * paddedLength(rows) + 4)
    this.space = space
    this.weights = space.vector(rows)
    this.direction = space.vector(rows)
    this.column = space.vector(rows)
    this.sums = space.vector(3)
    normaliseWeights(weights, this.weights)
    // Any direction will do, so a short run of sines is repeated.
    const { direction } = this
    for (let row = 0; row < Math.min(rows, PERIOD); row++) direction[row] = Math.sin(row * row + 1)
    for (let row = PERIOD; row < rows; row *= 2) direction.copyWithin(row, 0, row)
    this.drift = dot(space, direction, this.weights)
  }

  measure(column: Column): Moments {
    this.column.set(column.values)
    const first = column.values[0]
    let moments = this.about(first)
    if (!(Math.abs(moments.mean - first) <= FAR * moments.deviation))
      moments = this.about(moments.mean)
    const { deviation } = moments
    if (deviation < LARGEST && deviation > 1 / LARGEST) return moments
    if (Number.isFinite(first) && isConstant(column))
      return { mean: first, deviation: 0, signature: 0 }
    throw faultOf(column)
  }

  private about(shift: number): Moments {
    const { sums } = this
    weightedSums(this.space, this.column, shift, this.weights, this.direction, sums)
    const deviation = Math.sqrt(sums[1] - sums[0] * sums[0])
    const signature = Math.abs(sums[2] - sums[0] * this.drift) / deviation
    return { mean: shift + sums[0], deviation, signature }
  }

  /** Costs only the column's entries. */
  measureSparse({ names, starts, rows, values }: SparseColumns, j: number) {
    const { weights } = this
    const isFull = starts[j + 1] - starts[j] === weights.length
    const origin = isFull ? values[starts[j]] : 0
    let [share, mean, squares] = [0, 0, 0]
    for (let entry = starts[j]; entry < starts[j + 1]; entry++) {
      share += weights[rows[entry]]
      mean += weights[rows[entry]] * (values[entry] - origin)
    }
    for (let entry = starts[j]; entry < starts[j + 1]; entry++)
      squares += weights[rows[entry]] * (values[entry] - origin - mean) ** 2
    const deviation = Math.sqrt(squares + (isFull ? 0 : Math.max(0, 1 - share) * mean * mean))
    if (deviation < LARGEST) return { mean: origin + mean, deviation }
    throw faultOf({ name: names[j], values: values.subarray(starts[j], starts[j + 1]) })
  }
}

function faultOf({ name, values }: Column): InputError {
  const row = values.findIndex((value) => !Number.isFinite(value))
  if (row < 0)
    return new InputError(`Column "${name}" is too large or too small to square: rescale it.`)
  const what = Number.isNaN(values[row]) ? 'has no value' : `holds ${values[row]}`
  return new InputError(`Column "${name}" ${what} in row ${row + 1}.`)
}
