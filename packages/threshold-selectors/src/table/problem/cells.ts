import type { Column } from '@vs/core'
import { CELLS, rankCells } from './ranks'

/** A level needs this many rows for a contrast of its own. */
export const FEWEST_ROWS_OF_LEVEL = 3
export const MOST_LEVELS = 100

/** A column reduced to what no change of units can alter: the cell that each row falls in. */
export interface CodedColumn {
  readonly cells: Uint8Array
  /** The rows in each cell, `MISSING` included. */
  readonly counts: Int32Array
  readonly categorical: boolean
  /** The cell that several rare levels share, if there is one. */
  readonly pool?: number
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
function codeLevels(column: Column): Pick<CodedColumn, 'cells' | 'pool'> {
  const { values, levels = [] } = column
  const common = commonLevels(column)
  const cellOf = new Uint8Array(levels.length).fill(common.length)
  for (const [cell, code] of common.entries()) cellOf[code] = cell
  const cells = new Uint8Array(values.length)
  for (let row = 0; row < cells.length; row++) cells[row] = cellOf[values[row]]
  return { cells, pool: levels.length > common.length + 1 ? common.length : undefined }
}

/** A column's values, with NaN again where they were filled in: a guess is no evidence. */
export function observedValues({ values, imputed }: Column): Float64Array {
  if (!imputed) return values
  const observed = values.slice()
  for (const row of imputed) observed[row] = Number.NaN
  return observed
}

export function codeColumn(column: Column): CodedColumn {
  const categorical = column.levels !== undefined
  const { cells, pool } = categorical
    ? codeLevels(column)
    : { cells: rankCells(observedValues(column)), pool: undefined }
  const counts = new Int32Array(CELLS + 1)
  for (let row = 0; row < cells.length; row++) counts[cells[row]]++
  return { cells, counts, categorical, pool }
}
