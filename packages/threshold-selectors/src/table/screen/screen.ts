import { InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import {
  type Allocate,
  CellFunctions,
  type FixedVector,
  fixedCapacity,
  fixedMultiply,
  fixedVector,
  MAX_CAPACITY,
  toFixed,
  type Vector,
  Workspace,
} from '@vs/kernels'
import { basesOf, type CellBasis, TREND, widthOf } from '../problem/basis'
import type { CodedColumn } from '../problem/cells'

/** The deepest block of two columns. */
const PAIR_DEPTH = 8
/** Room for the vectors, and for the sums, of one tile. */
const spareVectors = (responseCount: number, widest: number) =>
  256 + (24 + widest) * (1 + responseCount)
const spareNumbers = (responseCount: number, widest: number) =>
  2 ** 19 + 1024 * widest * responseCount
/** The sums of this many columns fit in that room. */
export const COLUMNS_AT_ONCE = 512

/** The predictors as the screens see them. It is what a far scan shares with other threads. */
export interface CodedTable {
  readonly rowCount: number
  readonly responseCount: number
  readonly columns: readonly CodedColumn[]
}

const screens = new WeakMap<CodedTable, Screen>()

/** The first functions of every column, row by row in fixed point, for fast rough products. */
export class Screen {
  readonly rowCount: number
  readonly bases: readonly CellBasis[]
  readonly space: Workspace
  private readonly vectors: FixedVector[][]
  private readonly filled: Uint8Array
  private readonly cells: CellFunctions

  static of(table: CodedTable, allocate: Allocate = (capacity) => new Workspace(capacity)): Screen {
    const screen = screens.get(table) ?? new Screen(table, allocate)
    screens.set(table, screen)
    return screen
  }

  private constructor(
    readonly table: CodedTable,
    allocate: Allocate,
  ) {
    const { rowCount, responseCount, columns } = table
    this.rowCount = rowCount
    this.bases = basesOf(columns)
    const widths = this.bases.map((basis) =>
      Math.max(widthOf(basis, PAIR_DEPTH, 2), widthOf(basis, TREND, 2)),
    )
    const widest = widths.reduce((most, width) => Math.max(most, width))
    const vectorCount = sum(widths) + spareVectors(responseCount, widest)
    const tables = sum(
      [...new Set(this.bases.map(({ functions }) => functions))].map(({ length }) => length),
    )
    const capacity =
      vectorCount * fixedCapacity(rowCount) +
      spareNumbers(responseCount, widest) +
      CellFunctions.capacity(rowCount, columns.length, tables) +
      responseCount * (rowCount + 1)
    if (capacity > MAX_CAPACITY) {
      const size = `${countOf(rowCount, 'row')} by ${countOf(columns.length, 'predictor')}`
      throw new InputError(`A table of ${size} is too large for blocks. Use fewer of either.`)
    }
    this.space = allocate(capacity)
    this.vectors = widths.map((length) =>
      Array.from({ length }, () => fixedVector(this.space, rowCount)),
    )
    this.cells = new CellFunctions(this.space, rowCount)
    for (const { cells, functions } of this.bases) this.cells.add(cells, functions)
    this.filled = new Uint8Array(columns.length)
  }

  /** The functions that a column brings to a block of `order` columns, two or three. */
  functions(column: number, depth: number, order: number): FixedVector[] {
    const basis = this.bases[column]
    const width = widthOf(basis, depth, order)
    for (let k = this.filled[column]; k < width; k++) {
      this.cells.spread(column, k, this.vectors[column][k])
      this.filled[column] = k + 1
    }
    return this.vectors[column].slice(0, width)
  }

  /** b·e for the first `count` functions b of a column. The next call overwrites them. */
  mainProducts(column: number, score: Vector, count: number): Float64Array {
    return this.cells.products(column, score, count)
  }

  /** Each of `firsts` times each of `seconds`, until the end of the Workspace's current scope. */
  products(firsts: readonly FixedVector[], seconds: readonly FixedVector[]): FixedVector[] {
    const products = []
    for (const first of firsts) {
      for (const second of seconds) {
        const product = fixedVector(this.space, this.rowCount)
        fixedMultiply(this.space, first, second, product)
        products.push(product)
      }
    }
    return products
  }

  /** A fixed-point copy, which lasts as long. */
  copy(values: Float64Array): FixedVector {
    const vector = fixedVector(this.space, values.length)
    for (let row = 0; row < values.length; row++) vector[row] = toFixed(values[row])
    return vector
  }
}
