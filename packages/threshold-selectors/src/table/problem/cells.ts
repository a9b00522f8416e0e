import type { Column } from '@vs/core'
import { CELLS, createRanker, type Ranked, withWorkspaces } from '@vs/kernels'

/** A level needs this many rows for a contrast of its own. */
export const FEWEST_ROWS_OF_LEVEL = 3
export const MOST_LEVELS = 100

/** A column reduced to what no change of units can alter: the cell that each row falls in. */
export interface CodedColumn extends Ranked {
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
function codeLevels(column: Column): CodedColumn {
  const { values, levels = [] } = column
  const common = commonLevels(column)
  const cellOf = new Uint8Array(levels.length).fill(common.length)
  for (const [cell, code] of common.entries()) cellOf[code] = cell
  const cells = new Uint8Array(values.length)
  const counts = new Int32Array(CELLS + 1)
  for (let row = 0; row < cells.length; row++) {
    cells[row] = cellOf[values[row]]
    counts[cells[row]]++
  }
  const pool = levels.length > common.length + 1 ? common.length : undefined
  return { cells, counts, categorical: true, pool }
}

/** A column's values, with NaN again where they were filled in: a guess is no evidence. */
export function observedValues({ values, imputed }: Column): Float64Array {
  if (!imputed) return values
  const observed = values.slice()
  for (const row of imputed) observed[row] = Number.NaN
  return observed
}

export const codeColumns = (columns: readonly Column[], rowCount: number): CodedColumn[] =>
  withWorkspaces((allocate) => {
    const rank = createRanker(rowCount, allocate)
    return columns.map((column) => {
      if (column.levels) return codeLevels(column)
      const { cells, counts } = rank(observedValues(column))
      return { cells, counts, categorical: false, pool: undefined }
    })
  })
