import { InputError, type Warning } from './errors'

/** One variable. A missing cell is NaN. A categorical column holds indices into its levels. */
export interface Column {
  readonly name: string
  readonly values: Float64Array
  /** Sorted; present on categorical columns only. */
  readonly levels?: readonly string[]
}

export interface Table {
  readonly rowCount: number
  readonly columns: readonly Column[]
  readonly warnings: readonly Warning[]
}

/** null, undefined and NaN are missing. */
export type Cell = number | string | boolean | null | undefined

/** Records, named columns, rows of numbers, an ml-matrix, or one column of numbers. */
export type TableInput =
  | Table
  | readonly Readonly<Record<string, Cell>>[]
  | Readonly<Record<string, ArrayLike<Cell>>>
  | readonly ArrayLike<number>[]
  | { to2DArray(): number[][] }
  | ArrayLike<number>

const isMissing = (cell: Cell) => cell === null || cell === undefined || Number.isNaN(cell)

/** A numeric column, or a categorical one if its cells are text or booleans. */
export function toColumn(name: string, cells: ArrayLike<Cell>): Column {
  const values = new Float64Array(cells.length).fill(Number.NaN)
  const labels = new Set<string>()
  let numberRow = -1
  let textRow = -1
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]
    if (isMissing(cell)) continue
    if (typeof cell === 'number') {
      if (!Number.isFinite(cell)) {
        throw new InputError(`Column "${name}" holds ${cell} in row ${row + 1}.`)
      }
      values[row] = cell
      if (numberRow < 0) numberRow = row
    } else {
      labels.add(String(cell))
      if (textRow < 0) textRow = row
    }
  }
  if (textRow < 0) return { name, values }
  if (numberRow >= 0) {
    throw new InputError(
      `Column "${name}" mixes numbers (row ${numberRow + 1}) and text ("${cells[textRow]}" in row ${textRow + 1}).`,
    )
  }
  const levels = [...labels].sort()
  const codes = new Map(levels.map((level, code) => [level, code]))
  for (let row = 0; row < cells.length; row++) {
    if (!isMissing(cells[row])) values[row] = codes.get(String(cells[row])) ?? Number.NaN
  }
  return { name, values, levels }
}

const isTable = (input: TableInput): input is Table =>
  'rowCount' in input && typeof input.rowCount === 'number' && 'columns' in input

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value)

function namedCells(input: object, prefix: string): [string, ArrayLike<Cell>][] {
  if ('to2DArray' in input && typeof input.to2DArray === 'function') {
    return namedCells(input.to2DArray(), prefix)
  }
  if (!isList(input)) return Object.entries(input)
  const rows = Array.from(input)
  if (typeof rows[0] !== 'object' || rows[0] === null) return [[prefix, rows as Cell[]]]
  if (!isList(rows[0])) {
    const records = rows as Record<string, Cell>[]
    const names = new Set<string>()
    for (const record of records) for (const name of Object.keys(record)) names.add(name)
    return [...names].map((name) => [name, records.map((record) => record[name])])
  }
  const lists = rows as ArrayLike<Cell>[]
  const width = lists[0].length
  const ragged = lists.findIndex((list) => list.length !== width)
  if (ragged >= 0) {
    throw new InputError(`Row ${ragged + 1} has ${lists[ragged].length} cells; row 1 has ${width}.`)
  }
  return Array.from({ length: width }, (_, j) => [`${prefix}${j + 1}`, lists.map((row) => row[j])])
}

/** Converts any accepted input to a Table. Unnamed columns are numbered after `prefix`. */
export function toTable(input: TableInput, prefix = 'x'): Table {
  if (isTable(input)) return input
  const columns = namedCells(input, prefix).map(([name, cells]) => toColumn(name, cells))
  return { rowCount: commonLength(columns), columns, warnings: [] }
}

/** The number of rows, which all the columns must share. */
export function commonLength(columns: readonly Column[]): number {
  const length = columns[0]?.values.length ?? 0
  const odd = columns.find(({ values }) => values.length !== length)
  if (odd) {
    throw new InputError(
      `Column "${odd.name}" has ${odd.values.length} rows; "${columns[0].name}" has ${length}.`,
    )
  }
  return length
}

/** The given rows of a column, with the levels that no longer occur removed. */
export function takeColumnRows(column: Column, rows: ArrayLike<number>): Column {
  const values = new Float64Array(rows.length)
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]]
  if (!column.levels) return { name: column.name, values }
  const present = new Set(values)
  const levels: string[] = []
  const codes = column.levels.map((level, code) =>
    present.has(code) ? levels.push(level) - 1 : -1,
  )
  return { name: column.name, values: values.map((code) => codes[code] ?? Number.NaN), levels }
}
