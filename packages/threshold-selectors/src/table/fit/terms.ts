import type { Column } from '@vs/core'
import { extremesOf } from '@vs/core/numeric'
import {
  type Allocate,
  dot,
  MAX_CAPACITY,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { CellBasis, CellFunction } from '../problem/basis'
import { observedValues } from '../problem/cells'
import type { RowMap } from '../problem/row-map'
import { hinge, logOddsOfRanks } from './hinges'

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

/** A product that some fit has used or weighed. */
export interface Term {
  readonly id: number
  readonly factors: Product
  /** Its inner products with the terms of lower or equal id, as far as they were needed. */
  readonly gram: number[]
  /** Its inner product with each column's trend, once needed. */
  withTrends?: Float64Array
}

/** A term with its value in each row. */
export interface Regressor {
  readonly term: Term
  readonly values: Vector
}

const MOST_TERMS = 1500
const LARGEST_BLOCK = 128
/** Room for a block's factors and other passing work. */
const SPARE_VECTORS = 40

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

function multiplyByCell(out: Float64Array, values: CellFunction, cells: Uint8Array): void {
  for (let row = 0; row < out.length; row++) out[row] *= values[cells[row]]
}

function multiplyByHinge(out: Float64Array, k: number, logOdds: Float64Array): void {
  for (let row = 0; row < out.length; row++) out[row] *= hinge(k, logOdds[row])
}

/** Evaluates products on the rows, and remembers their inner products from one fit to the next. */
export class Terms {
  readonly space: Workspace
  readonly rowCount: number
  /** The most terms in one fit. */
  readonly most: number
  /** The most functions in one block, or in one round of refinement. */
  readonly largestBlock: number
  /** Each column's trend, on the mapped rows. */
  readonly trends: Matrix
  private readonly ones: Vector
  private readonly known = new Map<string, Term>()
  private readonly odds = new Map<number, Float64Array>()

  constructor(
    private readonly predictors: readonly Column[],
    readonly bases: readonly CellBasis[],
    responseCount: number,
    allocate: Allocate,
    readonly map?: RowMap,
  ) {
    this.rowCount = predictors[0].values.length
    const stride = paddedLength(this.rowCount)
    const reserved = 4 * responseCount + SPARE_VECTORS + predictors.length
    const most = Math.min(MOST_TERMS, Math.floor(this.rowCount / 2))
    // Each term of a fit has a coordinate for each trend.
    const coordinates = (most + responseCount + SPARE_VECTORS) * paddedLength(predictors.length)
    const room = Math.floor((MAX_CAPACITY - coordinates) / stride) - reserved
    this.largestBlock = Math.min(LARGEST_BLOCK, Math.floor(room / 5))
    this.most = Math.min(most, room - 3 * this.largestBlock)
    this.space = allocate((reserved + this.most + 3 * this.largestBlock) * stride + coordinates)
    this.ones = this.space.vector(this.rowCount).fill(1)
    this.trends = this.space.matrix(this.rowCount, predictors.length)
    predictors.forEach((column, j) => {
      const trend = this.trends.column(j)
      if (this.hasRaw(j)) standardise(this.space, column, this.ones, trend)
      else multiplyByCell(trend.fill(1), bases[j].functions[0], bases[j].cells)
      map?.apply(trend)
    })
  }

  /** Whether the raw values can say more than the first function does. */
  hasRaw(column: number): boolean {
    const { categorical, functions } = this.bases[column]
    return !categorical && functions.length > 1
  }

  /** A column's standardised values or, if it has no more than that, its first function. */
  trendOf(column: number): Term {
    return this.termOf([{ column, index: this.hasRaw(column) ? RAW : 0 }])
  }

  termOf(product: Product): Term {
    const factors = product.length > 1 ? product.toSorted((a, b) => a.column - b.column) : product
    let key = ''
    for (const { column, index } of factors) key += `${column}:${index} `
    const term = this.known.get(key) ?? { id: this.known.size, factors, gram: [] }
    this.known.set(key, term)
    return term
  }

  /** The values before the rows are mapped. They last until the end of the Workspace's current scope. */
  unmapped({ factors }: Term): Vector {
    const { space } = this
    const values = space.copy(this.ones)
    for (const { column, index } of factors) {
      const { cells, functions } = this.bases[column]
      if (index >= 0) multiplyByCell(values, functions[index], cells)
      else if (index <= FIRST_HINGE)
        multiplyByHinge(values, FIRST_HINGE - index, this.logOdds(column))
      else space.scoped(() => this.multiplyByRaw(values, column, -index))
    }
    return values
  }

  /** The same on the mapped rows. They are not to be overwritten. */
  evaluate(term: Term): Regressor {
    const { factors } = term
    if (factors.length === 1 && factors[0].index === RAW)
      return { term, values: this.trends.column(factors[0].column) }
    const values = this.unmapped(term)
    this.map?.apply(values)
    return { term, values }
  }

  inner(a: Regressor, b: Regressor): number {
    const { gram } = a.term.id > b.term.id ? a.term : b.term
    const other = Math.min(a.term.id, b.term.id)
    gram[other] ??= dot(this.space, a.values, b.values)
    return gram[other]
  }

  /** The mean square of a column's function on the mapped rows. */
  meanSquare(column: number, index: number): number {
    if (!this.map) return 1
    const term = this.termOf([{ column, index }])
    term.gram[term.id] ??= this.space.scoped(() => {
      const { values } = this.evaluate(term)
      return dot(this.space, values, values)
    })
    return term.gram[term.id] / this.rowCount
  }

  private multiplyByRaw(values: Vector, column: number, power: number): void {
    const { space } = this
    const raw = this.map ? space.vector(this.rowCount) : this.trends.column(column)
    if (this.map) standardise(space, this.predictors[column], this.ones, raw)
    for (let k = 0; k < power; k++) multiply(space, values, raw, values)
  }

  private logOdds(column: number): Float64Array {
    const values = this.odds.get(column) ?? logOddsOfRanks(observedValues(this.predictors[column]))
    this.odds.set(column, values)
    return values
  }
}
