import type { Column } from '@vs/core'
import {
  type Allocate,
  CellFunctions,
  dot,
  MAX_CAPACITY,
  type Matrix,
  multiply,
  paddedLength,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { CellBasis } from '../problem/basis'
import type { RowMap } from '../problem/row-map'
import { HeldTerms, type TermAlgebra } from './algebra'
import { Factors, hasRaw, type Product, RAW } from './factors'
import { Panels } from './panels'

/** A product that some fit has used or weighed. */
export interface Term {
  readonly id: number
  readonly factors: Product
  /** Its inner products with the terms of lower or equal id, as far as they were needed. */
  readonly gram: number[]
  /** Its inner product with each column's trend, once needed. */
  withTrends?: Float64Array
}

const MOST_TERMS = 1500
const LARGEST_BLOCK = 128
/** Room for a block's factors and other passing work. */
const SPARE_VECTORS = 40
const LONGEST_HELD = 2 ** 15

/** Evaluates products on the rows, and remembers their inner products from one fit to the next. */
export class Terms {
  readonly space: Workspace
  readonly rowCount: number
  /** The most terms in one fit. */
  readonly most: number
  /** The most functions in one block, or in one round of refinement. */
  readonly largestBlock: number
  readonly algebra: TermAlgebra
  /** Each column's trend, on the mapped rows. */
  readonly trends: Matrix
  private readonly factors: Factors
  private readonly known = new Map<string, Term>()

  constructor(
    predictors: readonly Column[],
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
    const isLong = !map && this.rowCount > LONGEST_HELD
    const fixed =
      coordinates +
      CellFunctions.capacity(bases) +
      (isLong ? Panels.capacity(most + 2 * LARGEST_BLOCK) : 0)
    const room = Math.floor((MAX_CAPACITY - fixed) / stride) - reserved
    this.largestBlock = Math.min(LARGEST_BLOCK, Math.floor(room / 5))
    this.most = Math.min(most, room - 3 * this.largestBlock)
    this.space = allocate((reserved + this.most + 3 * this.largestBlock) * stride + fixed)
    this.factors = new Factors(this.space, predictors, bases, map)
    this.trends = this.factors.trends
    this.algebra = isLong ? new Panels(this.space, this.factors) : new HeldTerms(this)
  }

  hasRaw(column: number): boolean {
    return hasRaw(this.bases[column])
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
  unmapped({ factors: [first, ...others] }: Term): Vector {
    const { space, factors } = this
    const values = space.vector(this.rowCount)
    if (!first) return values.fill(1)
    factors.write(first, values)
    for (const factor of others) {
      space.scoped(() => {
        const part = space.vector(this.rowCount)
        factors.write(factor, part)
        multiply(space, values, part, values)
      })
    }
    return values
  }

  /** The same on the mapped rows. They are not to be overwritten. */
  mapped(term: Term): Vector {
    const { factors } = term
    if (factors.length === 1 && factors[0].index === RAW)
      return this.trends.column(factors[0].column)
    const values = this.unmapped(term)
    this.map?.apply(values)
    return values
  }

  /** The mean square of a column's function on the mapped rows. */
  meanSquare(column: number, index: number): number {
    if (!this.map) return 1
    const term = this.termOf([{ column, index }])
    term.gram[term.id] ??= this.space.scoped(() => {
      const values = this.mapped(term)
      return dot(this.space, values, values)
    })
    return term.gram[term.id] / this.rowCount
  }
}
