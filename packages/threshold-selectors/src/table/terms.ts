import type { Column } from '@vs/core'
import {
  type Allocate,
  dot,
  MAX_CAPACITY,
  paddedLength,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { Basis, CellFunction } from './basis'
import { hinge, logOddsOfRanks } from './tails'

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
}

/** A term with its value in each row. */
export interface Regressor {
  readonly term: Term
  readonly values: Vector
}

const MOST_TERMS = 1500
const LARGEST_BLOCK = 128
/** Room for a block's factors and other passing work. */
const SPARE_VECTORS = 28

/** Mean 0 and mean square 1, with 0 for a missing cell. */
function standardise(values: Float64Array): Float64Array {
  const observed = values.filter((value) => !Number.isNaN(value))
  const mean = observed.reduce((sum, value) => sum + value / observed.length, 0)
  const reach = observed.reduce((most, value) => Math.max(most, Math.abs(value - mean)), 0)
  const scaled = values.map((value) => (value - mean) / reach || 0)
  const spread = Math.sqrt(scaled.reduce((sum, value) => sum + value * value, 0) / values.length)
  return scaled.map((value) => value / spread || 0)
}

function multiplyByCell(out: Float64Array, values: CellFunction, cells: Uint8Array): void {
  for (let row = 0; row < out.length; row++) out[row] *= values[cells[row]]
}

function multiplyByRow(out: Float64Array, values: Float64Array): void {
  for (let row = 0; row < out.length; row++) out[row] *= values[row]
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
  private readonly known = new Map<string, Term>()
  private readonly raws = new Map<number, Float64Array>()
  private readonly odds = new Map<number, Float64Array>()

  constructor(
    private readonly predictors: readonly Column[],
    readonly bases: readonly Basis[],
    responseCount: number,
    allocate: Allocate,
  ) {
    this.rowCount = predictors[0].values.length
    const stride = paddedLength(this.rowCount)
    const reserved = 2 * responseCount + SPARE_VECTORS
    const room = Math.floor(MAX_CAPACITY / stride) - reserved
    this.largestBlock = Math.min(LARGEST_BLOCK, Math.floor(room / 4))
    this.most = Math.min(MOST_TERMS, Math.floor(this.rowCount / 2), room - 2 * this.largestBlock)
    this.space = allocate((reserved + this.most + 2 * this.largestBlock) * stride)
  }

  /** Whether the raw values can say more than the first function does. */
  hasRaw(column: number): boolean {
    const { categorical, functions } = this.bases[column]
    return !categorical && functions.length > 1
  }

  raw(column: number): Float64Array {
    const values = this.raws.get(column) ?? standardise(this.predictors[column].values)
    this.raws.set(column, values)
    return values
  }

  private logOdds(column: number): Float64Array {
    const values = this.odds.get(column) ?? logOddsOfRanks(this.predictors[column].values)
    this.odds.set(column, values)
    return values
  }

  valueAt({ column, index }: Factor, row: number): number {
    const { cells, functions } = this.bases[column]
    if (index <= FIRST_HINGE) return hinge(FIRST_HINGE - index, this.logOdds(column)[row])
    return index >= 0 ? functions[index][cells[row]] : this.raw(column)[row] ** -index
  }

  termOf(product: Product): Term {
    const factors = product.toSorted((a, b) => a.column - b.column)
    const key = factors.map(({ column, index }) => `${column}:${index}`).join()
    const term = this.known.get(key) ?? { id: this.known.size, factors, gram: [] }
    this.known.set(key, term)
    return term
  }

  /** The values last until the end of the Workspace's current scope. */
  evaluate(term: Term): Regressor {
    const values = this.space.vector(this.rowCount).fill(1)
    for (const { column, index } of term.factors) {
      const { cells, functions } = this.bases[column]
      if (index >= 0) multiplyByCell(values, functions[index], cells)
      else if (index <= FIRST_HINGE)
        multiplyByHinge(values, FIRST_HINGE - index, this.logOdds(column))
      else for (let power = 0; power < -index; power++) multiplyByRow(values, this.raw(column))
    }
    return { term, values }
  }

  inner(a: Regressor, b: Regressor): number {
    const { gram } = a.term.id > b.term.id ? a.term : b.term
    const other = Math.min(a.term.id, b.term.id)
    gram[other] ??= dot(this.space, a.values, b.values)
    return gram[other]
  }
}
