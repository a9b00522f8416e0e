import { InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import {
  type Allocate,
  CellFunctions,
  type FixedVector,
  fixedCapacity,
  MAX_CAPACITY,
  type Vector,
  Workspace,
} from '@vs/kernels'
import { basesOf, type CellBasis, TREND, widthOf } from '../problem/basis'
import type { CodedColumn } from '../problem/cells'
import { panelLength, type Rough, RoughAlgebra, rough } from './rough'

/** The deepest block of two columns. */
const PAIR_DEPTH = 8
/** Room for the vectors, and for the sums, of one tile. */
const spareVectors = (responseCount: number, widest: number) =>
  256 + (24 + widest) * (1 + responseCount)
const spareNumbers = (responseCount: number, widest: number) =>
  2 ** 20 + 2048 * widest * responseCount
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
  readonly algebra: RoughAlgebra
  /** For each column: where its functions are held, and those that have been asked for. */
  private readonly stores: Vector[]
  private readonly known: Rough[][]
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
    const room = fixedCapacity(panelLength(rowCount))
    const capacity =
      vectorCount * room +
      spareNumbers(responseCount, widest) +
      CellFunctions.capacity(this.bases) +
      responseCount * (rowCount + room + 1) +
      // The layout of a scan.
      3 * columns.length
    if (capacity > MAX_CAPACITY) {
      const size = `${countOf(rowCount, 'row')} by ${countOf(columns.length, 'predictor')}`
      throw new InputError(`A table of ${size} is too large for blocks. Use fewer of either.`)
    }
    this.space = allocate(capacity)
    this.algebra = new RoughAlgebra(this.space, rowCount)
    this.stores = widths.map((width) => this.space.vector(width * room))
    this.known = widths.map(() => [])
    this.cells = new CellFunctions(this.space, this.bases)
  }

  /** The functions that a column brings to a block of `order` columns, two or three. */
  functions(column: number, depth: number, order: number): Rough[] {
    const width = widthOf(this.bases[column], depth, order)
    const known = this.known[column]
    const { panel } = this.algebra
    for (let k = known.length; k < width; k++) {
      const { buffer, byteOffset } = this.stores[column]
      const values = new Int16Array(buffer, byteOffset + 8 * k * fixedCapacity(panel), panel)
      known.push(
        rough(values as FixedVector, (out, start) => this.cells.spread(column, k, out, start)),
      )
    }
    return known.slice(0, width)
  }

  /** b·e for the first `count` functions b of a column. The next call overwrites them. */
  mainProducts(column: number, score: Vector, count: number): Float64Array {
    return this.cells.products(column, score, count)
  }
}
