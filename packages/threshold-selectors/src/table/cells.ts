import type { Column } from '@vs/core'

/** A numeric column is cut into this many cells of equal count. Being odd keeps it symmetric. */
export const CELLS = 127
/** The cell of the rows that have no value. */
export const MISSING = CELLS

/** A level needs this many rows for a contrast of its own. */
export const FEWEST_ROWS_OF_LEVEL = 5
const MOST_LEVELS = 100

/** A column reduced to what no change of units can alter: the cell that each row falls in. */
export interface CodedColumn {
  readonly cells: Uint8Array
  /** The rows in each cell, `MISSING` included. */
  readonly counts: Int32Array
  readonly categorical: boolean
}

/** Equal values share the cell of their mid-rank. */
function rankCells(values: Float64Array): Uint8Array {
  const sorted = values.slice().sort()
  let observed = sorted.length
  while (observed > 0 && Number.isNaN(sorted[observed - 1])) observed--

  const middle = (CELLS - 1) / 2
  const tops = new Float64Array(CELLS + 1).fill(-Infinity)
  for (let start = 0, end = 0; start < observed; start = end) {
    while (end < observed && sorted[end] === sorted[start]) end++
    const offCentre = (start + end - observed) / observed
    const steps = Math.round((Math.abs(offCentre) * CELLS) / 2)
    tops[middle + Math.sign(offCentre) * steps] = sorted[start]
  }
  for (let cell = 1; cell < CELLS; cell++) tops[cell] = Math.max(tops[cell], tops[cell - 1])

  const cells = new Uint8Array(values.length)
  for (let row = 0; row < values.length; row++) {
    // A binary search without branches, in which NaN runs to the last cell.
    let cell = 0
    for (let step = (CELLS + 1) / 2; step > 0; step >>= 1) {
      cell += step * Number(!(values[row] <= tops[cell + step - 1]))
    }
    cells[row] = cell
  }
  return cells
}

/** The codes of the levels that are not rare, commonest first. */
export function commonLevels({ values, levels = [] }: Column, most = MOST_LEVELS): number[] {
  const counts = new Int32Array(levels.length)
  for (const code of values) if (!Number.isNaN(code)) counts[code]++
  return [...counts.keys()]
    .filter((code) => counts[code] >= FEWEST_ROWS_OF_LEVEL)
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
