import { InputError, type Table } from '@vs/core'
import { columnNames, denseColumns, searchNames } from '@vs/core/columns'
import { countOf } from '@vs/core/text'
import type { Bytes } from './bytes'
import type { ReadOptions, TableOptions } from './options'
import { tableIn } from './read'

const columnsOf = ({ columns, sparse, rowCount }: Table) =>
  sparse ? [...columns, ...denseColumns(sparse, rowCount)] : columns

/** A file of one cell for each row has no room for a name: it is the column y. */
async function readBeside(bytes: Bytes, rowCount: number, options: ReadOptions): Promise<Table> {
  const { encoding, decimal, missing, categorical } = options
  const read = (more: TableOptions) => tableIn(bytes, { encoding, decimal, missing, ...more })
  const bare = await read({ header: 0, columns: (names) => (names.length === 1 ? names : []) })
    // It may yet be a table with a title.
    .catch(() => undefined)
  if (bare?.rowCount !== rowCount || columnNames(bare).join() !== 'x1') return read({ categorical })
  const isLabel = searchNames(categorical ?? [], ['y']).some(({ names }) => names.length > 0)
  const list = isLabel ? await read({ header: 0, categorical: 'x1' }) : bare
  return { rowCount, columns: [{ ...columnsOf(list)[0], name: 'y' }], warnings: list.warnings }
}

/** A table, with the columns of another file that has the same rows in the same order. */
export async function addColumns(table: Table, bytes: Bytes, options: ReadOptions): Promise<Table> {
  const other = await readBeside(bytes, table.rowCount, options)
  if (other.rowCount !== table.rowCount) {
    throw new InputError(
      `The file has ${countOf(other.rowCount, 'row')}, but the table that it goes with has ${table.rowCount}.`,
    )
  }
  const added = new Set(columnNames(other))
  const twice = columnNames(table).find((name) => added.has(name))
  if (twice) throw new InputError(`Both files have a column "${twice}".`)
  return {
    ...table,
    columns: [...table.columns, ...columnsOf(other)],
    warnings: [...table.warnings, ...other.warnings],
  }
}
