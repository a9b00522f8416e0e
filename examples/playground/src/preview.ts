import type { Column, Table } from '@vs/core'
import { columnNames, MILLISECONDS_PER_DAY } from '@vs/core/columns'
import { countOf, formatNumber } from '@vs/core/text'

const ROWS_SHOWN = 4
const COLUMNS_SHOWN = 30
const DIGITS = 6

/** Enough of a table to see that it was read as meant. */
export interface Preview {
  readonly rowCount: number
  readonly names: readonly string[]
  readonly columns: readonly { name: string; kind: string; cells: readonly string[] }[]
  /** What was assumed in reading it, and the columns that could not be read. */
  readonly notes: readonly string[]
}

function kindOf({ levels, isDate, fault, values }: Column): string {
  if (fault) return 'unreadable'
  const kind = levels ? countOf(levels.length, 'level') : isDate ? 'dates' : 'numbers'
  const missing = values.filter(Number.isNaN).length
  return missing > 0 ? `${kind}, ${missing.toLocaleString('en')} missing` : kind
}

function cellText({ levels, isDate }: Column, value: number): string {
  if (Number.isNaN(value)) return ''
  if (isDate) return new Date(value * MILLISECONDS_PER_DAY).toISOString().split('T')[0]
  return levels?.[value] ?? formatNumber(value, DIGITS)
}

export function previewOf(table: Table): Preview {
  const { rowCount, columns, warnings } = table
  return {
    rowCount,
    names: columnNames(table),
    columns: columns.slice(0, COLUMNS_SHOWN).map((column) => ({
      name: column.name,
      kind: kindOf(column),
      cells: Array.from(column.values.slice(0, ROWS_SHOWN), (value) => cellText(column, value)),
    })),
    notes: [
      ...warnings.map(({ message }) => message),
      ...columns.flatMap(({ fault }) => fault ?? []),
    ],
  }
}
