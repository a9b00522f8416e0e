import type { Allocate } from './loans'

/** A numeric column is cut into this many cells of equal count. */
export const CELLS = 127
/** The cell of the rows that have no value. */
export const MISSING = CELLS

const BUCKETS_PER_ROW = 2
const MOST_BUCKETS = 2 ** 14

interface Kernels {
  dealRanks(
    values: number,
    rows: number,
    count: number,
    buckets: number,
    sizes: number,
    spans: number,
    undecided: number,
    cells: number,
  ): number
  settleRanks(
    values: number,
    rows: number,
    sorted: number,
    length: number,
    spans: number,
    tops: number,
    cells: number,
    counts: number,
  ): void
}

export interface Ranked {
  /** The cell of each row's mid-rank. */
  readonly cells: Uint8Array
  /** The rows in each cell, `MISSING` included. */
  readonly counts: Int32Array
}

/** A function that cuts columns of so many rows into cells, in about linear time. */
export function createRanker(rows: number, allocate: Allocate): (column: Float64Array) => Ranked {
  const count = Math.min(BUCKETS_PER_ROW * rows, MOST_BUCKETS)
  const space = allocate(3 * rows + count + 4 * CELLS)
  const kernels = space.exports as Kernels
  const [values, undecided, tops] = [rows, rows, CELLS].map((length) => space.vector(length))
  const [buckets, sizes, spans, counts] = [rows, count + 1, 2 * CELLS + 1, CELLS + 1].map(
    (length) => space.indices(length),
  )
  const cells = new Uint8Array(values.buffer, space.vector(Math.ceil(rows / 8)).byteOffset, rows)
  return (column) => {
    values.set(column)
    const length = kernels.dealRanks(
      values.byteOffset,
      rows,
      count,
      buckets.byteOffset,
      sizes.byteOffset,
      spans.byteOffset,
      undecided.byteOffset,
      cells.byteOffset,
    )
    undecided.subarray(0, length).sort()
    kernels.settleRanks(
      values.byteOffset,
      rows,
      undecided.byteOffset,
      length,
      spans.byteOffset,
      tops.byteOffset,
      cells.byteOffset,
      counts.byteOffset,
    )
    return { cells: cells.slice(), counts: counts.slice() }
  }
}
