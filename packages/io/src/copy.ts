import { cellText, isBlank } from './cells'
import type { ReadOptions } from './options'
import type { Source } from './source'
import { namesToRead, readBody } from './table'

type WrittenCell = string | number | null

/** A table as its author wrote it, to which results can be added row for row. */
export interface Cells {
  readonly columns: readonly string[]
  /** The Table's rows in order, with null for each empty row between them. */
  readonly rows: readonly (readonly WrittenCell[] | null)[]
}

function asWritten(cell: unknown): WrittenCell {
  if (isBlank(cell) || Number.isNaN(cell)) return null
  return typeof cell === 'string' || typeof cell === 'number' ? cell : cellText(cell)
}

export async function copyCells(source: Source, options: ReadOptions): Promise<Cells> {
  const { rowCount } = await readBody(source, namesToRead(source, options), options)
  const filled = Array.from({ length: rowCount }, () => source.names.map((): WrittenCell => null))
  const sinks = source.names.map((_, j) => ({
    add(cell: unknown, row: number) {
      filled[row][j] = asWritten(cell)
    },
  }))
  const places: number[] = []
  await source.scan(sinks, rowCount, places)
  const rows = filled.flatMap((cells, row) => {
    const gap = row > 0 && places.length > 0 ? places[row] - places[row - 1] - 1 : 0
    return [...new Array<null>(gap).fill(null), cells]
  })
  return { columns: source.names, rows }
}
