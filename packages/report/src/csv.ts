import type { Groups, TableView } from '@vs/core'
import Papa from 'papaparse'

/** Without it, Excel reads UTF-8 as the system's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'

/** Spreadsheets run a cell that starts so as a formula, some of them after trimming it. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/

/** A table as a CSV file's text. Text that a spreadsheet would run gets an apostrophe before it. */
export function tableCsv({ columns, rows }: Pick<TableView, 'columns' | 'rows'>): string {
  const text = Papa.unparse([columns, ...rows], { escapeFormulae: FORMULA })
  return `${BYTE_ORDER_MARK}${text}\r\n`
}

/** One line for each input row: its number, its group, and its probability of being in each group. */
export function groupsCsv({ labels, memberships }: Groups): string {
  return tableCsv({
    columns: ['row', 'group', ...memberships.map((_, group) => `probability_${group + 1}`)],
    rows: labels.map((label, row) => [row + 1, label, ...memberships.map((each) => each[row])]),
  })
}
