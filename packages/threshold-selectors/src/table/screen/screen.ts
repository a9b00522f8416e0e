import { InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import {
  type Allocate,
  type FixedVector,
  fixedCapacity,
  fixedMultiply,
  fixedVector,
  MAX_CAPACITY,
  toFixed,
  Workspace,
} from '@vs/kernels'
import { basesOf, type CellBasis, type CellFunction, TREND, widthOf } from '../problem/basis'
import type { CodedColumn } from '../problem/cells'
import { CELLS } from '../problem/ranks'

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
    const capacity = vectorCount * fixedCapacity(rowCount) + spareNumbers(responseCount, widest)
    if (capacity > MAX_CAPACITY) {
      const size = `${countOf(rowCount, 'row')} by ${countOf(columns.length, 'predictor')}`
      throw new InputError(`A table of ${size} is too large for blocks. Use fewer of either.`)
    }
    this.space = allocate(capacity)
    this.vectors = widths.map((length) =>
      Array.from({ length }, () => fixedVector(this.space, rowCount)),
    )
    this.filled = new Uint8Array(columns.length)
  }

  /** The functions that a column brings to a block of `order` columns, two or three. */
  functions(column: number, depth: number, order: number): FixedVector[] {
    const basis = this.bases[column]
    const width = widthOf(basis, depth, order)
    for (let k = this.filled[column]; k < width; k++) {
      spread(basis.functions[k], basis.cells, this.vectors[column][k])
      this.filled[column] = k + 1
    }
    return this.vectors[column].slice(0, width)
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

const scratch = { rounded: new Int16Array(CELLS + 1), totals: new Float64Array(CELLS + 1) }

function spread(values: CellFunction, cells: Uint8Array, out: FixedVector): void {
  const rounded = scratch.rounded
  for (let cell = 0; cell <= CELLS; cell++) rounded[cell] = toFixed(values[cell])
  for (let row = 0; row < cells.length; row++) out[row] = rounded[cells[row]]
}

/** b·e for the first `count` functions b of a column, by way of the total of e in each cell. */
export function mainProducts(basis: CellBasis, score: Float64Array, count: number): number[] {
  const { cells, functions } = basis
  const totals = scratch.totals.fill(0)
  for (let row = 0; row < cells.length; row++) totals[cells[row]] += score[row]
  const products = []
  for (let k = 0; k < Math.min(count, functions.length); k++) {
    const values = functions[k]
    let sum = 0
    for (let cell = 0; cell < totals.length; cell++) sum += values[cell] * totals[cell]
    products.push(sum)
  }
  return products
}
