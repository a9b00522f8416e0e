import type { Matrix, Vector } from './matrix'
import type { FixedVector } from './products-fixed'
import type { Workspace } from './workspace'

const CELLS = 128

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
  cumulateSquares(columns: number, stride: number, width: number, out: number): void
  orthonormalise(columns: number, stride: number, count: number, least: number): void
}

/** Columns coded as one of 128 cells a row, each with functions that are given as a value for each cell. */
export class CellFunctions {
  private readonly kernels: Kernels
  private readonly cells: number[] = []
  private readonly tables: number[] = []
  private readonly stored = new Map<readonly Float32Array[], number>()
  private readonly work: Vector
  private readonly results: Vector

  static capacity(rows: number, columns: number, distinctFunctions: number): number {
    return columns * (rows / 8 + 2) + (distinctFunctions * CELLS) / 2 + 2 * CELLS
  }

  constructor(
    private readonly space: Workspace,
    private readonly rows: number,
  ) {
    this.kernels = space.exports as Kernels
    this.work = space.vector(CELLS)
    this.results = space.vector(CELLS)
  }

  /** Adds the next column. A list of functions is stored once, however many columns share it. */
  add(cells: Uint8Array, functions: readonly Float32Array[]): void {
    const { buffer, byteOffset } = this.space.vector(Math.ceil(this.rows / 8))
    new Uint8Array(buffer, byteOffset, this.rows).set(cells)
    this.cells.push(byteOffset)
    let start = this.stored.get(functions)
    if (start === undefined) {
      start = this.space.vector((functions.length * CELLS) / 2).byteOffset
      const tables = new Float32Array(buffer, start, functions.length * CELLS)
      for (const [k, values] of functions.entries()) tables.set(values, k * CELLS)
      this.stored.set(functions, start)
    }
    this.tables.push(start)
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

  /** Writes a function's value in each row. */
  spread(column: number, index: number, out: FixedVector): void {
    const table = this.tables[column] + 4 * CELLS * index
    this.kernels.spreadCells(
      this.cells[column],
      this.rows,
      table,
      this.work.byteOffset,
      out.byteOffset,
    )
  }
}

/** Running totals, down the rows, of the squares in `width` columns from `first` on. They start at out[1]. */
export function cumulateSquares(
  space: Workspace,
  { values, stride }: Matrix,
  first: number,
  width: number,
  out: Vector,
): void {
  ;(space.exports as Kernels).cumulateSquares(
    values.byteOffset + 8 * first * stride,
    stride,
    width,
    out.byteOffset,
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
