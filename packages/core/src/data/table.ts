import { InputError, type Warning } from '../errors'
import {
  allocateColumns,
  type Cell,
  type Column,
  commonLength,
  convertCells,
  isPlainNumber,
} from './column'
import { isSparseInput, type SparseColumns, type SparseInput, toSparse } from './sparse'

export interface Table {
  readonly rowCount: number
  readonly columns: readonly Column[]
  /** More columns, of numbers that are mostly 0. */
  readonly sparse?: SparseColumns
  /** The columns came without names, and were numbered. */
  readonly isPositional?: boolean
  readonly warnings: readonly Warning[]
}

/** An Arrow table. */
interface ArrowTable {
  readonly schema: { readonly fields: readonly { name: string; type: { typeId: number } }[] }
  getChild(name: string): Iterable<unknown> | null
}

interface ArqueroTable {
  columnNames(): string[]
  array(name: string): ArrayLike<unknown>
}

/** Records, named columns, rows of numbers, an ml-matrix, Arrow, Arquero, CSC arrays, or one column. */
export type TableInput =
  | Table
  | readonly object[]
  | ArrowTable
  | ArqueroTable
  | SparseInput
  | Readonly<Record<string, ArrayLike<Cell>>>
  | readonly ArrayLike<number>[]
  | { to2DArray(): number[][] }
  | ArrayLike<Cell>

const isTable = (input: TableInput): input is Table =>
  'rowCount' in input && typeof input.rowCount === 'number' && 'columns' in input

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value)

const isRow = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !(value instanceof Date)

function fromNamedCells(entries: readonly [string, ArrayLike<Cell>][]): Column[] {
  const odd = entries.find(([, cells]) => !isList(cells))
  if (odd) throw new InputError(`Column "${odd[0]}" must be an array of cells.`)
  const rowCount = commonLength(entries.map(([name, values]) => ({ name, values })))
  const room = allocateColumns(entries.length, rowCount)
  return entries.map(([name, cells], j) => convertCells(name, cells, room[j]))
}

function fromRecords(records: readonly Record<string, Cell>[]): Column[] {
  const names = new Set<string>()
  for (const record of records) for (const name of Object.keys(record)) names.add(name)
  const cellsOf = (name: string) =>
    records.map((record) => (Object.hasOwn(record, name) ? record[name] : undefined))
  return fromNamedCells([...names].map((name) => [name, cellsOf(name)]))
}

function fromRows(rows: readonly ArrayLike<Cell>[], prefix: string): Column[] {
  const width = rows[0].length
  const room = allocateColumns(width, rows.length)
  const isNumeric = new Array<boolean>(width).fill(true)
  rows.forEach((cells, row) => {
    if (cells.length !== width) {
      throw new InputError(`Row ${row + 1} has ${cells.length} cells; row 1 has ${width}.`)
    }
    for (let j = 0; j < width; j++) {
      const cell = cells[j]
      if (isPlainNumber(cell)) room[j][row] = cell
      else isNumeric[j] = false
    }
  })
  return room.map((values, j) => {
    const name = `${prefix}${j + 1}`
    if (isNumeric[j]) return { name, values }
    return convertCells(
      name,
      rows.map((cells) => cells[j]),
      values,
    )
  })
}

/** Arrow's Date and Timestamp, whose cells arrive as milliseconds. */
const ARROW_TIME_TYPES = [8, 10]

function fromArrow(table: ArrowTable): Column[] {
  return fromNamedCells(
    table.schema.fields.map(({ name, type }) => {
      const cells = Array.from(table.getChild(name) ?? []) as Cell[]
      if (!ARROW_TIME_TYPES.includes(type.typeId)) return [name, cells]
      return [name, cells.map((cell) => (cell === null ? cell : new Date(Number(cell))))]
    }),
  )
}

function fromArquero(table: ArqueroTable): Column[] {
  return fromNamedCells(table.columnNames().map((name) => [name, table.array(name) as Cell[]]))
}

const hasMethod = (input: object, name: string) => typeof Reflect.get(input, name) === 'function'

function toColumns(input: object, prefix: string): Column[] {
  if (hasMethod(input, 'getChild')) return fromArrow(input as ArrowTable)
  if (hasMethod(input, 'columnNames')) return fromArquero(input as ArqueroTable)
  if ('to2DArray' in input && typeof input.to2DArray === 'function') {
    return toColumns(input.to2DArray(), prefix)
  }
  if (!isList(input)) return fromNamedCells(Object.entries(input))
  if (!isRow(input[0])) return fromNamedCells([[prefix, input as ArrayLike<Cell>]])
  const rows = Array.from(input)
  const gap = rows.findIndex((row) => !isRow(row))
  if (gap >= 0) throw new InputError(`Row ${gap + 1} is ${rows[gap]}, not a row of cells.`)
  return isList(rows[0])
    ? fromRows(rows as ArrayLike<Cell>[], prefix)
    : fromRecords(rows as Record<string, Cell>[])
}

/** Converts any accepted input to a Table. Unnamed columns are numbered after `prefix`. */
export function toTable(input: TableInput, prefix = 'x'): Table {
  if (typeof input !== 'object' || input === null) {
    throw new InputError('A table must be an array of rows, or an object of named columns.')
  }
  if (isTable(input)) return input
  if (isSparseInput(input)) {
    return { rowCount: input.rowCount, columns: [], sparse: toSparse(input, prefix), warnings: [] }
  }
  const columns = toColumns(input, prefix)
  const isPositional =
    hasMethod(input, 'to2DArray') || (isList(input) && (isList(input[0]) || !isRow(input[0])))
  return {
    rowCount: commonLength(columns),
    columns,
    warnings: [],
    ...(isPositional && { isPositional }),
  }
}
