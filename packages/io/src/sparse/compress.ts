import { InputError, type SparseColumns } from '@vs/core'
import { Form } from '@vs/kernels'
import { quote } from '../cells'
import type { TextRows } from '../delimited/rows'
import { checkCount, LIMITS } from '../limits'

/** Takes a matrix's entry. Rows and columns count from 0. */
export type AddEntry = (row: number, column: number, value: number) => void

/** The finite number in a cell of a row. */
export function numberAt(rows: TextRows, row: number, cell: number): number {
  const { forms, numbers } = rows.text
  const form = forms[cell]
  if (form === Form.point || form === Form.noMark || form === Form.pointOrThousands) {
    return numbers[cell]
  }
  const text = rows.textOf(cell)
  if (/^[-+.\de]+$/i.test(text) && Number.isFinite(Number(text))) return Number(text)
  throw new InputError(
    `Line ${rows.lineOf(row)} holds ${quote(text)} where a finite number belongs.`,
  )
}

/** Puts each column's rows in order, and adds up the entries that share a row. */
function tidy({ starts, rows, values }: Omit<SparseColumns, 'names'>) {
  let end = 0
  for (let j = 0, start = 0; j < starts.length - 1; start = starts[++j]) {
    const order = Array.from({ length: starts[j + 1] - start }, (_, i) => start + i)
    order.sort((a, b) => rows[a] - rows[b])
    const entries = order.map((entry) => [rows[entry], values[entry]])
    starts[j] = end
    for (const [row, value] of entries) {
      if (end > starts[j] && rows[end - 1] === row) values[end - 1] += value
      else {
        rows[end] = row
        values[end++] = value
      }
    }
  }
  starts[starts.length - 1] = end
  return { starts, rows: rows.subarray(0, end), values: values.subarray(0, end) }
}

function isInOrder(starts: Int32Array, rows: Int32Array): boolean {
  for (let j = 0; j < starts.length - 1; j++) {
    for (let entry = starts[j] + 1; entry < starts[j + 1]; entry++) {
      if (rows[entry] <= rows[entry - 1]) return false
    }
  }
  return true
}

/**
 * Compressed columns, at least `fewestColumns` of them, from entries in any order. It goes through
 * the entries twice, to count and then to place them, and so holds nothing but its result.
 */
export async function compress(forEachEntry: (add: AddEntry) => Promise<void>, fewestColumns = 0) {
  checkCount(fewestColumns, LIMITS.sparseColumns, 'columns')
  // Pages that are never written cost nothing.
  const counts = new Int32Array(LIMITS.sparseColumns + 1)
  let [columnCount, entryCount] = [fewestColumns, 0]
  await forEachEntry((_, column, value) => {
    if (column >= columnCount) {
      checkCount(column, LIMITS.sparseColumns, 'columns')
      columnCount = column + 1
    }
    if (value === 0) return
    counts[column]++
    checkCount(++entryCount, LIMITS.cells, 'cells that are not 0')
  })
  const starts = new Int32Array(columnCount + 1)
  for (let j = 0; j < columnCount; j++) starts[j + 1] = starts[j] + counts[j]
  const next = starts.slice()
  const [rows, values] = [new Int32Array(entryCount), new Float64Array(entryCount)]
  await forEachEntry((row, column, value) => {
    if (value === 0) return
    rows[next[column]] = row
    values[next[column]++] = value
  })
  return isInOrder(starts, rows) ? { starts, rows, values } : tidy({ starts, rows, values })
}
