import type { Indices, Matrix, Vector } from './matrix'
import type { FixedVector } from './products-fixed'
import { CELLS } from './ranks'
import type { Workspace } from './workspace'

const TABLE = CELLS + 1

interface Kernels {
  cellProducts(
    cells: number,
    rows: number,
    score: number,
    tables: number,
    count: number,
    totals: number,
    out: number,
  ): void
  spreadCells(cells: number, rows: number, table: number, rounded: number, out: number): void
  lookUpCells(cells: number, rows: number, table: number, wide: number, out: number): void
  nextHeavyGroup(
    sums: number,
    stride: number,
    rowStarts: number,
    rowGroups: number,
    starts: number,
    widths: number,
    first: number,
    groups: number,
    floors: number,
    totals: number,
  ): number
  orthonormalise(columns: number, stride: number, count: number, least: number): void
}

/** A column coded as one of 128 cells a row, with functions that are given as a value for each cell. */
export interface CellColumn {
  readonly cells: Uint8Array
  readonly functions: readonly Float32Array[]
}

/** Evaluates the functions of some columns. */
export class CellFunctions {
  private readonly kernels: Kernels
  private readonly cells: number[] = []
  private readonly tables: number[] = []
  private readonly rows: number
  private readonly work: Vector
  private readonly results: Vector

  static capacity(columns: readonly CellColumn[]): number {
    let total = 2 * TABLE + columns.length * (columns[0].cells.length / 8 + 2)
    for (const { length } of new Set(columns.map(({ functions }) => functions)))
      total += (length * TABLE) / 2
    return total
  }

  /** A list of functions is stored once, however many columns share it. */
  constructor(space: Workspace, columns: readonly CellColumn[]) {
    this.kernels = space.exports as Kernels
    this.rows = columns[0].cells.length
    this.work = space.vector(TABLE)
    this.results = space.vector(TABLE)
    const { buffer, byteOffset } = space.vector(Math.ceil((columns.length * this.rows) / 8))
    const bytes = new Uint8Array(buffer, byteOffset)
    const stored = new Map<CellColumn['functions'], number>()
    columns.forEach(({ cells, functions }, j) => {
      bytes.set(cells, j * this.rows)
      this.cells.push(byteOffset + j * this.rows)
      let start = stored.get(functions)
      if (start === undefined) {
        start = space.vector((functions.length * TABLE) / 2).byteOffset
        const tables = new Float32Array(buffer, start, functions.length * TABLE)
        for (const [k, values] of functions.entries()) tables.set(values, k * TABLE)
        stored.set(functions, start)
      }
      this.tables.push(start)
    })
  }

  /** The products of a column's first `count` functions with `score`. The next call overwrites them. */
  products(column: number, score: Vector, count: number): Float64Array {
    const { cells, rows, tables, work, results } = this
    this.kernels.cellProducts(
      cells[column],
      rows,
      score.byteOffset,
      tables[column],
      count,
      work.byteOffset,
      results.byteOffset,
    )
    return results
  }

  /** Writes a function's value in each row from `start` on. */
  lookUp(column: number, index: number, out: Vector, start = 0): void {
    const table = this.tables[column] + 4 * TABLE * index
    this.kernels.lookUpCells(
      this.cells[column] + start,
      out.length,
      table,
      this.work.byteOffset,
      out.byteOffset,
    )
  }

  /** The same in fixed point, with zeros past the last row. */
  spread(column: number, index: number, out: FixedVector, start = 0): void {
    const table = this.tables[column] + 4 * TABLE * index
    const rows = Math.min(out.length, this.rows - start)
    this.kernels.spreadCells(
      this.cells[column] + start,
      rows,
      table,
      this.work.byteOffset,
      out.byteOffset,
    )
    if (rows < out.length) out.fill(0, rows)
  }
}

/** A matrix cut into blocks, by groups of its rows and of its columns. */
export interface Tiling {
  /** Where each group of rows starts and, last, where they all end. */
  readonly rowStarts: Indices
  /** Where each group of columns starts, and how many of its columns count. */
  readonly starts: Indices
  readonly widths: Indices
}

/**
 * The first group of columns, from `first` on, with a block whose sum of squares is above the floor
 * for its width; or else the number of groups. totals[i] becomes that group's sum over the first i rows.
 */
export function nextHeavyGroup(
  space: Workspace,
  { values, stride }: Matrix,
  { rowStarts, starts, widths }: Tiling,
  first: number,
  floors: Vector,
  totals: Vector,
): number {
  return (space.exports as Kernels).nextHeavyGroup(
    values.byteOffset,
    stride,
    rowStarts.byteOffset,
    rowStarts.length - 1,
    starts.byteOffset,
    widths.byteOffset,
    first,
    widths.length,
    floors.byteOffset,
    totals.byteOffset,
  )
}

/** Gram–Schmidt in place. A column left with a squared norm under `least` becomes zeros. */
export function orthonormalise(
  space: Workspace,
  { values, stride, columns }: Matrix,
  least: number,
): void {
  ;(space.exports as Kernels).orthonormalise(values.byteOffset, stride, columns, least)
}
