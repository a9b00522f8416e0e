import type { Column } from '@vs/core'
import { extremesOf } from '@vs/core/numeric'
import {
  CellFunctions,
  dot,
  type Matrix,
  multiply,
  rescale,
  sliceOf,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { CellBasis } from '../problem/basis'
import { observedValues } from '../problem/cells'
import type { RowMap } from '../problem/row-map'
import { logOddsOfRanks, writeHinge } from './hinges'

/** Beside its basis, a numeric column offers the fit its own standardised values and their square. */
export const RAW = -1
export const RAW_SQUARED = -2
/** And hinge k in its tails, at the index `FIRST_HINGE` − k. */
export const FIRST_HINGE = -3

/** A function of one column: the index of one in its basis, `RAW`, `RAW_SQUARED` or a hinge's. */
export interface Factor {
  readonly column: number
  readonly index: number
}

/** A product of functions of different columns. With none, it is the constant. */
export type Product = readonly Factor[]

/** Whether a column's raw values can say more than its first function does. */
export const hasRaw = ({ categorical, functions }: CellBasis) =>
  !categorical && functions.length > 1

/** Writes the column at mean 0 and mean square 1, with 0 for a missing cell. */
function standardise(
  space: Workspace,
  { values, imputed }: Column,
  ones: Vector,
  out: Vector,
): void {
  const [least, most] = extremesOf(values)
  out.set(values)
  // Halves first, as the range of finite numbers can overflow.
  rescale(space, out, least / 2 + most / 2, 1 / (most / 2 - least / 2))
  for (const row of imputed ?? []) out[row] = 0
  rescale(space, out, dot(space, out, ones) / (out.length - (imputed?.length ?? 0)), 1)
  for (const row of imputed ?? []) out[row] = 0
  rescale(space, out, 0, Math.sqrt(out.length / dot(space, out, out)))
}

/** Evaluates the functions of single columns. */
export class Factors {
  /** Each column's trend, on the mapped rows. */
  readonly trends: Matrix
  private readonly cells: CellFunctions
  private readonly ones: Vector
  private readonly odds = new Map<number, Float32Array>()

  constructor(
    private readonly space: Workspace,
    private readonly predictors: readonly Column[],
    bases: readonly CellBasis[],
    private readonly map?: RowMap,
  ) {
    this.cells = new CellFunctions(space, bases)
    this.ones = space.vector(predictors[0].values.length).fill(1)
    this.trends = space.matrix(this.ones.length, predictors.length)
    predictors.forEach((column, j) => {
      const trend = this.trends.column(j)
      if (hasRaw(bases[j])) standardise(space, column, this.ones, trend)
      else this.write({ column: j, index: 0 }, trend)
      map?.apply(trend)
    })
  }

  /** The values before the rows are mapped, from row `start` on. Mapped rows must be taken whole. */
  write({ column, index }: Factor, out: Vector, start = 0): void {
    if (index >= 0) this.cells.lookUp(column, index, out, start)
    else if (index <= FIRST_HINGE) writeHinge(out, FIRST_HINGE - index, this.logOdds(column), start)
    else {
      if (this.map) standardise(this.space, this.predictors[column], this.ones, out)
      else out.set(sliceOf(this.trends.column(column), start, start + out.length))
      if (index === RAW_SQUARED) multiply(this.space, out, out, out)
    }
  }

  private logOdds(column: number): Float32Array {
    const values = this.odds.get(column) ?? logOddsOfRanks(observedValues(this.predictors[column]))
    this.odds.set(column, values)
    return values
  }
}
