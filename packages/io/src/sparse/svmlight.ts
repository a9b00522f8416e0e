import { InputError, type Table } from '@vs/core'
import { Form } from '@vs/kernels'
import type { Bytes } from '../bytes'
import { quote } from '../cells'
import type { TextRows } from '../delimited/rows'
import { dialectOf, forEachTextBlock } from '../delimited/split'
import { checkShape } from '../limits'
import type { TableOptions } from '../options'
import { buildTable } from '../table'
import { type AddEntry, compress, numberAt } from './compress'

const [HASH, COLON] = [0x23, 0x3a]

/** Visits the features of a line. Says whether it has a query id. */
function readLine(rows: TextRows, row: number, tableRow: number, add: AddEntry): boolean {
  const { bounds, forms, numbers, text } = rows.text
  const end = rows.ends[row]
  let hasQuery = false
  for (let cell = rows.starts[row] + 1; cell < end && text[bounds[2 * cell]] !== HASH; cell += 2) {
    const isPair = cell + 1 < end && text[bounds[2 * cell + 1]] === COLON
    const index = numbers[cell]
    if (isPair && forms[cell] === Form.noMark && index >= 0 && Number.isInteger(index)) {
      add(tableRow, index, numberAt(rows, row, cell + 1))
    } else if (isPair && rows.textOf(cell) === 'qid') hasQuery = true
    else {
      throw new InputError(
        `Line ${rows.lineOf(row)} holds ${quote(rows.textOf(cell))} where a feature such as 7:0.5 belongs.`,
      )
    }
  }
  return hasQuery
}

function labelOf(rows: TextRows, row: number): number | string {
  const { bounds, forms, text } = rows.text
  const cell = rows.starts[row]
  const label = forms[cell] === Form.noMark ? rows.text.numbers[cell] : rows.textOf(cell)
  if (text[bounds[2 * cell + 1]] === COLON || (typeof label === 'string' && label.includes(','))) {
    throw new InputError(`Line ${rows.lineOf(row)} must start with one label.`)
  }
  return label
}

/** The label is the column y, and feature k the sparse column xk. */
export async function readSvmlight(bytes: Bytes, options: TableOptions): Promise<Table> {
  const dialect = { ...dialectOf(':', ''), atGaps: true }
  const labels: (number | string)[] = []
  let hasQueries = false
  async function forEachEntry(add: AddEntry): Promise<void> {
    let rowCount = 0
    await forEachTextBlock(bytes, dialect, (rows) => {
      const { bounds, text } = rows.text
      rows.readAllDecimals()
      for (let row = 0; row < rows.rowCount; row++) {
        if (text[bounds[2 * rows.starts[row]]] === HASH) continue
        labels[rowCount] ??= labelOf(rows, row)
        hasQueries = readLine(rows, row, rowCount++, add) || hasQueries
      }
      checkShape(rowCount, 1)
      return true
    })
  }
  const { starts, rows, values } = await compress(forEachEntry, 1)
  const first = starts[1] > 0 ? 0 : 1
  const names = Array.from({ length: starts.length - 1 - first }, (_, j) => `x${j + first}`)
  const table = await buildTable(
    {
      names: ['y'],
      sample: [],
      warnings: hasQueries ? [{ code: 'query-ids', message: 'Left out the query ids (qid).' }] : [],
      countRows: () => labels.length,
      scan([sink]) {
        for (const [row, label] of labels.entries()) sink?.add(label, row)
        return { rowCount: labels.length }
      },
    },
    { ...options, decimal: '.', columns: undefined },
  )
  return { ...table, sparse: { names, starts: starts.subarray(first), rows, values } }
}
