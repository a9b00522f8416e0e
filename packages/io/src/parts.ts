import type { Column, Table } from '@vs/core'
import type { Bytes } from './bytes'
import { QuoteError } from './delimited/split'
import { addUp, type Sums } from './footer'
import type { TableOptions } from './options'
import { openFile, tableIn } from './read'
import type { Source } from './source'
import { buildTable, namesToRead, readBody, tableOf } from './table'

type VisitPart = (part: Table) => void | Promise<void>

const kindOf = ({ levels, isDate, values }: Column) =>
  levels ? 'text' : isDate ? 'dates' : values.every(Number.isNaN) ? undefined : 'numbers'

/**
 * Visits the parts of a source that can be understood alone. It stops at the first that leaves a
 * doubt, such as a fault or a possible total, and says whether it came to the end.
 */
async function visitSureParts(source: Source, options: TableOptions, visit: VisitPart) {
  const names = namesToRead(source, options)
  const kinds = new Map<string, string | undefined>()
  let above: Sums[] | undefined
  let [rowCount, hasFooter, isSure] = [0, false, true]
  function isAsBefore(column: Column): boolean {
    const kind = kindOf(column)
    const known = kinds.get(column.name) ?? kind
    kinds.set(column.name, known)
    return !column.fault && (kind ?? known) === known
  }
  await source.forEachPart?.(async (part) => {
    const body = await readBody(part, names, options, above)
    const table = tableOf(source, body)
    isSure = !hasFooter && !body.misfit && !body.guessedMark && table.columns.every(isAsBefore)
    if (!isSure) return false
    hasFooter = body.footer.length > 0
    above = body.columns.map((column, j) => addUp(column?.values ?? [], above?.[j]))
    if (table.rowCount > 0) await visit(table)
    rowCount += table.rowCount
    return true
  })
  return isSure && rowCount > 0
}

const rowsFrom = (table: Table, first: number): Table => ({
  ...table,
  rowCount: table.rowCount - first,
  columns: table.columns.map((column) => ({ ...column, values: column.values.subarray(first) })),
})

/**
 * Visits a table's rows in order, a part at a time, so that memory does not grow with a long CSV
 * file. What a part leaves in doubt is settled by the whole table, whose rest is then the last part.
 */
export async function forEachPartIn(file: Bytes, options: TableOptions, visit: VisitPart) {
  let visited = 0
  const count: VisitPart = (part) => {
    visited += part.rowCount
    return visit(part)
  }
  try {
    const opened = await openFile(file, options)
    if (!('scan' in opened)) return await visit(opened)
    if (!opened.delimiter) return await visit(await buildTable(opened, options))
    if (await visitSureParts(opened, options, count)) return
  } catch (error) {
    if (!(error instanceof QuoteError)) throw error
  }
  const table = await tableIn(file, options)
  if (table.rowCount > visited) await visit(rowsFrom(table, visited))
}
