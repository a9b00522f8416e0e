import { type Groups, InputError } from '@vs/core'
import Papa from 'papaparse'

/** Without it, Excel reads UTF-8 as the system's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'

/** Unless it is a number, spreadsheets run a cell that starts so, some of them after trimming it. */
const FORMULA = /^(?![+-][\d.,]+(?:[eE][+-]?\d+)?%?$)(\s*[=+\-@]|[\t\r])/

interface Cells {
  readonly columns: readonly string[]
  readonly rows: readonly (readonly unknown[])[]
}

/** A table as a CSV file's text. Text that a spreadsheet would run gets an apostrophe before it. */
export function tableCsv({ columns, rows }: Cells): string {
  const text = Papa.unparse([columns, ...rows], { escapeFormulae: FORMULA })
  return `${BYTE_ORDER_MARK}${text}\r\n`
}

/** A table as it was written. Null stands for a blank line between its rows. */
export interface WrittenTable {
  readonly columns: readonly string[]
  readonly rows: readonly (readonly unknown[] | null)[]
}

/**
 * One line for each input row: its number, its group, and its probability of being in each group.
 * The `input`'s own cells follow, and its blank lines stay, so that the two files match line for line.
 */
export function groupsCsv({ labels, memberships }: Groups, input?: WrittenTable): string {
  const added = ['row', 'group', ...memberships.map((_, group) => `probability_${group + 1}`)]
  const own = input?.columns.map((name) => (added.includes(name) ? `${name} (input)` : name)) ?? []
  const lines = input?.rows ?? labels.map(() => [])
  const rowCount = lines.filter(Boolean).length
  if (rowCount !== labels.length) {
    throw new InputError(`The table has ${rowCount} rows, and the groups ${labels.length}.`)
  }
  let next = 0
  const lineOf = (cells: readonly unknown[] | null) => {
    if (!cells) return [...added, ...own].map(() => null)
    const row = next++
    return [
      row + 1,
      labels[row],
      ...memberships.map((each) => each[row]),
      ...own.map((_, j) => cells[j]),
    ]
  }
  return tableCsv({ columns: [...added, ...own], rows: lines.map(lineOf) })
}
