import { InputError } from '../errors'
import { formatCount } from '../text/format'
import { allocateColumns, type Column } from './column'

/** 2 GB of doubles. */
const MOST_DENSE_CELLS = 250_000_000

/** Compressed sparse columns: column j has the entries from `starts[j]` up to `starts[j + 1]`. */
export interface SparseColumns {
  readonly names: readonly string[]
  readonly starts: Int32Array
  /** Each entry's row, from 0, rising within a column. */
  readonly rows: Int32Array
  readonly values: Float64Array
}

/** CSC arrays, as SciPy's `indptr`, `indices` and `data` or R's `p`, `i` and `x`. */
export interface SparseInput {
  readonly rowCount: number
  readonly starts: ArrayLike<number>
  readonly rows: ArrayLike<number>
  readonly values: ArrayLike<number>
  readonly names?: readonly string[]
}

export const isSparseInput = (input: object): input is SparseInput =>
  'starts' in input && 'rowCount' in input && typeof input.rowCount === 'number'

const toIndices = (list: ArrayLike<number>) =>
  list instanceof Int32Array ? list : Int32Array.from(list)

/** Checks CSC arrays, and copies only those of another type. */
export function toSparse(input: SparseInput, prefix: string): SparseColumns {
  const [starts, rows] = [toIndices(input.starts), toIndices(input.rows)]
  const values =
    input.values instanceof Float64Array ? input.values : Float64Array.from(input.values)
  const names = input.names ?? Array.from(starts.subarray(1), (_, j) => `${prefix}${j + 1}`)
  if (names.length !== starts.length - 1) {
    throw new InputError(`There are ${names.length} names for ${starts.length - 1} sparse columns.`)
  }
  const isRising = starts.every((start, j) => (j === 0 ? start === 0 : start >= starts[j - 1]))
  if (!isRising || starts[names.length] !== rows.length || rows.length !== values.length) {
    throw new InputError('starts must rise from 0 to the common length of rows and values.')
  }
  names.forEach((name, j) => {
    for (let entry = starts[j], last = -1; entry < starts[j + 1]; last = rows[entry++]) {
      if (rows[entry] <= last || rows[entry] >= input.rowCount) {
        throw new InputError(
          `Sparse column "${name}" lists row index ${rows[entry]}; indices must rise, from 0 to below ${input.rowCount}.`,
        )
      }
      if (!Number.isFinite(values[entry])) {
        throw new InputError(`Column "${name}" holds ${values[entry]} in row ${rows[entry] + 1}.`)
      }
    }
  })
  return { names, starts, rows, values }
}

/** The columns at the given places, written out. */
export function denseColumns(
  { names, starts, rows, values }: SparseColumns,
  rowCount: number,
  places: readonly number[] = [...names.keys()],
): Column[] {
  if (places.length * rowCount > MOST_DENSE_CELLS) {
    throw new InputError(
      `${formatCount(places.length)} sparse columns of ${formatCount(rowCount)} rows are too many to write out. Only the lasso keeps them sparse.`,
    )
  }
  return allocateColumns(places.length, rowCount).map((cells, i) => {
    const j = places[i]
    for (let entry = starts[j]; entry < starts[j + 1]; entry++) cells[rows[entry]] = values[entry]
    return { name: names[j], values: cells }
  })
}

/** The columns at the given places. */
export function takeSparseColumns(sparse: SparseColumns, places: readonly number[]): SparseColumns {
  const starts = new Int32Array(places.length + 1)
  for (const [i, j] of places.entries()) {
    starts[i + 1] = starts[i] + sparse.starts[j + 1] - sparse.starts[j]
  }
  const rows = new Int32Array(starts[places.length])
  const values = new Float64Array(rows.length)
  for (const [i, j] of places.entries()) {
    rows.set(sparse.rows.subarray(sparse.starts[j], sparse.starts[j + 1]), starts[i])
    values.set(sparse.values.subarray(sparse.starts[j], sparse.starts[j + 1]), starts[i])
  }
  return { names: places.map((j) => sparse.names[j]), starts, rows, values }
}

/** The given rows, in the given order. A row may be taken more than once. */
export function takeSparseRows(
  sparse: SparseColumns,
  rowCount: number,
  taken: ArrayLike<number>,
): SparseColumns {
  // For each old row, the chain of its new places.
  const first = new Int32Array(rowCount).fill(-1)
  const next = new Int32Array(taken.length)
  const copies = new Int32Array(rowCount)
  let isInOrder = true
  for (let i = taken.length - 1; i >= 0; i--) {
    next[i] = first[taken[i]]
    first[taken[i]] = i
    copies[taken[i]]++
    isInOrder &&= i === 0 || taken[i - 1] <= taken[i]
  }
  const starts = new Int32Array(sparse.starts.length)
  const rows = new Int32Array(sparse.rows.reduce((count, row) => count + copies[row], 0))
  const values = new Float64Array(rows.length)
  const cells = new Float64Array(taken.length)
  for (let j = 0, end = 0; j < sparse.names.length; starts[++j] = end) {
    for (let entry = sparse.starts[j]; entry < sparse.starts[j + 1]; entry++) {
      for (let i = first[sparse.rows[entry]]; i >= 0; i = next[i]) {
        rows[end++] = i
        cells[i] = sparse.values[entry]
      }
    }
    if (!isInOrder) rows.subarray(starts[j], end).sort()
    for (let entry = starts[j]; entry < end; entry++) values[entry] = cells[rows[entry]]
  }
  return { names: sparse.names, starts, rows, values }
}
