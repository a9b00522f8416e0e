import type { Column } from '@vs/core'
import { CELLS, MISSING, rankCells } from './ranks'

/** A level needs this many rows for a contrast of its own. */
export const FEWEST_ROWS_OF_LEVEL = 3
export const MOST_LEVELS = 100

/** A column reduced to what no change of units can alter: the cell that each row falls in. */
export interface CodedColumn {
  readonly cells: Uint8Array
  /** The rows in each cell, `MISSING` included. */
  readonly counts: Int32Array
  readonly categorical: boolean
}

/** The codes of the levels that are not rare, commonest first. */
export function commonLevels(
  { values, levels = [] }: Column,
  most = MOST_LEVELS,
  fewestRows = FEWEST_ROWS_OF_LEVEL,
): number[] {
  const counts = new Int32Array(levels.length)
  for (const code of values) if (!Number.isNaN(code)) counts[code]++
  return [...counts.keys()]
    .filter((code) => counts[code] >= fewestRows)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most)
}

/** The commonest level is cell 0, and the rare ones share the last. */
function levelCells(column: Column): Uint8Array {
  const common = commonLevels(column)
  const cellOf = new Map(common.map((code, cell) => [code, cell])).set(Number.NaN, MISSING)
  return new Uint8Array(column.values.length).map(
    (_, row) => cellOf.get(column.values[row]) ?? common.length,
  )
}

export function codeColumn(column: Column): CodedColumn {
  const categorical = column.levels !== undefined
  const cells = categorical ? levelCells(column) : rankCells(column.values)
  const counts = new Int32Array(CELLS + 1)
  for (let row = 0; row < cells.length; row++) counts[cells[row]]++
  return { cells, counts, categorical }
}
