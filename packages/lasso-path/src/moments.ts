import { type Column, InputError, isConstant } from '@vs/core'
import { dot, multiply, paddedLength, rescale, type Vector, type Workspace } from '@vs/kernels'
import { normaliseWeights } from './working-set'

/** Squares of numbers outside this range, or its inverse, leave the range of a double. */
const LARGEST = 1e140
/** A deviation below this share of the mean may be the rounding of the mean itself. */
const ROUNDING = 1e-9

export interface Moments {
  readonly mean: number
  /** With the divisor Σw, and exactly 0 for a constant column. */
  readonly deviation: number
  /** The standardised column's size along a fixed random direction, which its copies share. */
  readonly signature: number
}

/** Takes the weighted moments of numeric columns. */
export class Gauge {
  /** With a sum of 1. */
  readonly weights: Vector
  private readonly direction: Vector
  private readonly centred: Vector
  private readonly weighted: Vector

  static capacity(rows: number): number {
    return 4 * paddedLength(rows)
  }

  constructor(
    private readonly space: Workspace,
    rows: number,
    weights?: Float64Array,
  ) {
    this.weights = space.vector(rows)
    this.direction = space.vector(rows)
    this.centred = space.vector(rows)
    this.weighted = space.vector(rows)
    normaliseWeights(weights, this.weights)
    // Any direction without a pattern will do, and the squares of an irrational step cost least.
    for (let row = 0; row < rows; row++)
      this.direction[row] = ((row * row * Math.SQRT2 + row / Math.PI) % 1) - 0.5
  }

  measure(column: Column): Moments {
    const { space, centred, weighted, weights } = this
    centred.set(column.values)
    const mean = dot(space, centred, weights)
    rescale(space, centred, mean, 1)
    multiply(space, centred, weights, weighted)
    const deviation = Math.sqrt(dot(space, centred, weighted))
    if (!(deviation > ROUNDING * Math.abs(mean)) && Number.isFinite(mean) && isConstant(column)) {
      return { mean, deviation: 0, signature: 0 }
    }
    if (!(deviation < LARGEST && deviation > 1 / LARGEST)) throw faultOf(column)
    return {
      mean,
      deviation,
      signature: Math.abs(dot(space, weighted, this.direction)) / deviation,
    }
  }

  /** The weight of each level of a categorical column. */
  shares(column: Column): Float64Array {
    const shares = new Float64Array(column.levels?.length ?? 0)
    for (let row = 0; row < column.values.length; row++)
      shares[column.values[row]] += this.weights[row]
    return shares
  }
}

function faultOf({ name, values }: Column): InputError {
  const row = values.findIndex((value) => !Number.isFinite(value))
  if (row < 0)
    return new InputError(`Column "${name}" is too large or too small to square: rescale it.`)
  const what = Number.isNaN(values[row]) ? 'has no value' : `holds ${values[row]}`
  return new InputError(`Column "${name}" ${what} in row ${row + 1}.`)
}
