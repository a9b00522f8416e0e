import { InputError } from '../errors'

/** One variable. A missing cell is NaN. A categorical column holds indices into its levels. */
export interface Column {
  readonly name: string
  readonly values: Float64Array
  /** Sorted; present on categorical columns only. */
  readonly levels?: readonly string[]
  /** The values are days since 1970-01-01. */
  readonly isDate?: boolean
  /** The rows, in order, whose cell was missing and has been filled in. */
  readonly imputed?: Int32Array
  /** Why the column could not be read. It is an error only for a job that uses the column. */
  readonly fault?: string
}

/** null, undefined and NaN are missing. */
export type Cell = number | string | boolean | Date | null | undefined

/** Views of one buffer, as thousands of small ones are slow to make and to free. */
export function allocateColumns(count: number, length: number): Float64Array[] {
  const { buffer, BYTES_PER_ELEMENT } = new Float64Array(count * length)
  return Array.from(
    { length: count },
    (_, j) => new Float64Array(buffer, j * length * BYTES_PER_ELEMENT, length),
  )
}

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

/** Whether a cell can go into a numeric column as it is. */
export const isPlainNumber = (cell: unknown): cell is number =>
  typeof cell === 'number' && Math.abs(cell) !== Infinity

function copyIfNumbers(cells: ArrayLike<Cell>, values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) {
    const cell = cells[row]
    if (!isPlainNumber(cell)) return false
    values[row] = cell
  }
  return true
}

/** Fills `values` from the cells. What is wrong with them becomes the column's fault. */
export function convertCells(name: string, cells: ArrayLike<Cell>, values: Float64Array): Column {
  if (copyIfNumbers(cells, values)) return { name, values }
  values.fill(Number.NaN)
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
  return checkColumn(convertCells(name, cells, new Float64Array(cells.length)))
}

/** The number of rows, which all the columns must share. */
export function commonLength(
  columns: readonly { name: string; values: ArrayLike<unknown> }[],
): number {
  const length = columns[0]?.values.length ?? 0
  const odd = columns.find(({ values }) => values.length !== length)
  if (odd) {
    throw new InputError(
      `Column "${odd.name}" has ${odd.values.length} rows; "${columns[0].name}" has ${length}.`,
    )
  }
  return length
}

function takeMarks({ imputed }: Column, rows: ArrayLike<number>): Int32Array {
  const marked = new Set(imputed)
  return new Int32Array(rows.length).map((_, i) => i).filter((i) => marked.has(rows[i]))
}

/** The given rows of a column, with the levels that no longer occur removed. */
export function takeColumnRows(
  column: Column,
  rows: ArrayLike<number>,
  values: Float64Array = new Float64Array(rows.length),
): Column {
  const source = column.values
  for (let i = 0; i < rows.length; i++) values[i] = source[rows[i]]
  const taken = { ...column, values, ...(column.imputed && { imputed: takeMarks(column, rows) }) }
  if (!column.levels) return taken
  const present = new Set(values)
  const levels: string[] = []
  const codes = column.levels.map((level, code) =>
    present.has(code) ? levels.push(level) - 1 : -1,
  )
  return { ...taken, values: values.map((code) => codes[code] ?? Number.NaN), levels }
}
