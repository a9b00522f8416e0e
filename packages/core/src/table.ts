import { InputError, type Warning } from './errors'

/** One variable. A missing cell is NaN. A categorical column holds indices into its levels. */
export interface Column {
  readonly name: string
  readonly values: Float64Array
  /** Sorted; present on categorical columns only. */
  readonly levels?: readonly string[]
  /** The values are days since 1970-01-01. */
  readonly isDate?: boolean
  /** Why the column could not be read. It is an error only for a job that uses the column. */
  readonly fault?: string
}

export interface Table {
  readonly rowCount: number
  readonly columns: readonly Column[]
  readonly warnings: readonly Warning[]
}

/** null, undefined and NaN are missing. */
export type Cell = number | string | boolean | Date | null | undefined

/** Records, named columns, rows of numbers, an ml-matrix, or one column of numbers. */
export type TableInput =
  | Table
  | readonly Readonly<Record<string, Cell>>[]
  | Readonly<Record<string, ArrayLike<Cell>>>
  | readonly ArrayLike<number>[]
  | { to2DArray(): number[][] }
  | ArrayLike<number>

export const MILLISECONDS_PER_DAY = 86_400_000

/** Returns the column, or throws its fault. */
export function checkColumn(column: Column): Column {
  if (column.fault) throw new InputError(column.fault)
  return column
}

/** The categorical column whose cell in a row is `labels[codes[row]]`. Overwrites `codes`. */
export function categoricalColumn(
  name: string,
  codes: Float64Array,
  labels: readonly string[],
): Column {
  const order = labels.map((_, code) => code).sort((a, b) => (labels[a] < labels[b] ? -1 : 1))
  const levels: string[] = []
  const ranks = new Int32Array(labels.length)
  for (const code of order) {
    if (labels[code] !== levels.at(-1)) levels.push(labels[code])
    ranks[code] = levels.length - 1
  }
  for (let row = 0; row < codes.length; row++) {
    if (!Number.isNaN(codes[row])) codes[row] = ranks[codes[row]]
  }
  return { name, values: codes, levels }
}

/** The number of cells that are not missing. */
export function countFilled({ values }: Column): number {
  let count = 0
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) count++
  return count
}

function kindOf(cell: unknown): 'missing' | 'numbers' | 'dates' | 'text' | 'unusable' {
  if (typeof cell === 'number') {
    return Number.isFinite(cell) ? 'numbers' : Number.isNaN(cell) ? 'missing' : 'unusable'
  }
  if (cell === null || cell === undefined) return 'missing'
  if (typeof cell === 'string' || typeof cell === 'boolean') return 'text'
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? 'missing' : 'dates'
  return typeof cell === 'bigint' ? 'numbers' : 'unusable'
}

function convertCells(name: string, cells: ArrayLike<Cell>): Column {
  const values = new Float64Array(cells.length).fill(Number.NaN)
  const codes = new Map<string, number>()
  let first: { kind: string; row: number } | undefined
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row]
    const kind = kindOf(cell)
    if (kind === 'missing') continue
    if (kind === 'unusable') {
      const what = typeof cell === 'number' ? cell : 'neither a number nor text'
      return { name, values, fault: `Column "${name}" holds ${what} in row ${row + 1}.` }
    }
    first ??= { kind, row }
    if (kind !== first.kind) {
      const one = `${first.kind} ("${cells[first.row]}" in row ${first.row + 1})`
      const other = `${kind} ("${cell}" in row ${row + 1})`
      return { name, values, fault: `Column "${name}" mixes ${one} and ${other}.` }
    }
    if (kind === 'text') values[row] = codeOf(String(cell), codes)
    else values[row] = kind === 'dates' ? Number(cell) / MILLISECONDS_PER_DAY : Number(cell)
  }
  if (first?.kind === 'text') return categoricalColumn(name, values, [...codes.keys()])
  return first?.kind === 'dates' ? { name, values, isDate: true } : { name, values }
}

/** Numbers labels from 0, in order of first appearance. */
export function codeOf(label: string, codes: Map<string, number>): number {
  const code = codes.get(label) ?? codes.size
  if (code === codes.size) codes.set(label, code)
  return code
}

/** A numeric column, or a categorical one if its cells are text or booleans. */
export function toColumn(name: string, cells: ArrayLike<Cell>): Column {
  return checkColumn(convertCells(name, cells))
}

const isTable = (input: TableInput): input is Table =>
  'rowCount' in input && typeof input.rowCount === 'number' && 'columns' in input

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value)

function namedCells(input: object, prefix: string): [string, ArrayLike<Cell>][] {
  if ('to2DArray' in input && typeof input.to2DArray === 'function') {
    return namedCells(input.to2DArray(), prefix)
  }
  if (!isList(input)) {
    const entries = Object.entries(input)
    const odd = entries.find(([, cells]) => !isList(cells))
    if (odd) throw new InputError(`Column "${odd[0]}" must be an array of cells.`)
    return entries
  }
  const rows = Array.from(input)
  if (typeof rows[0] !== 'object' || kindOf(rows[0]) !== 'unusable')
    return [[prefix, rows as Cell[]]]
  const gap = rows.findIndex((row) => typeof row !== 'object' || row === null)
  if (gap >= 0) throw new InputError(`Row ${gap + 1} is ${rows[gap]}, not a row of cells.`)
  if (!isList(rows[0])) {
    const records = rows as Record<string, Cell>[]
    const names = new Set<string>()
    for (const record of records) for (const name of Object.keys(record)) names.add(name)
    return [...names].map((name) => [
      name,
      records.map((record) => (Object.hasOwn(record, name) ? record[name] : undefined)),
    ])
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
  if (typeof input !== 'object' || input === null) {
    throw new InputError('A table must be an array of rows, or an object of named columns.')
  }
  if (isTable(input)) return input
  const columns = namedCells(input, prefix).map(([name, cells]) => convertCells(name, cells))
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
  if (!column.levels) return { ...column, values }
  const present = new Set(values)
  const levels: string[] = []
  const codes = column.levels.map((level, code) =>
    present.has(code) ? levels.push(level) - 1 : -1,
  )
  return { ...column, values: values.map((code) => codes[code] ?? Number.NaN), levels }
}
