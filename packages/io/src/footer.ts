import { cellText, isBlank, isMissingNumber, UNCALCULATED } from './cells'
import type { Reading } from './columns'
import { layoutsOf } from './dates'
import { isNumber } from './numbers'
import type { Row } from './source'

/** How many rows at the end may be totals and notes. */
export const FOOTER_ROWS = 12

const SUMMARY_LABEL =
  /^((grand |sub)?totals?|sum|summe|somme|gesamt|mean|average|avg|median|min|max|sd|std|st\.? ?dev|count|n):?$/i

/** A shown summary may differ from that of the shown cells by this share of their spread. */
const ROUNDING = 0.02

/** Without a label, every cell must match its column's sum this closely. */
const EXACT = 1e-6

/** Of a column's cells that are not missing. */
export interface Sums {
  readonly count: number
  readonly sum: number
  readonly squares: number
}

export function addUp(values: ArrayLike<number>, earlier?: Sums): Sums {
  let { count = 0, sum = 0, squares = 0 } = earlier ?? {}
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue
    count++
    sum += values[row]
    squares += values[row] ** 2
  }
  return { count, sum, squares }
}

/** A cell, and a way to add up those above it. */
interface LastCell {
  readonly cell: number
  above(): Sums
}

/** One cell of prose, such as "Source: …", where a row of data would have more. */
function isNote(cells: Row): boolean {
  const [cell, ...others] = cells.filter((cell) => !isBlank(cell))
  const text = cellText(cell)
  if (others.length > 0 || isNumber(cell) || isMissingNumber(text)) return false
  return /[ :`]/.test(text) && layoutsOf(text).length === 0
}

/** Whether a row starts with a word such as "Total", which is no level of the rows above. */
function hasSummaryLabel(cells: Row, row: number, columns: Reading['columns']): boolean {
  const j = cells.findIndex((cell) => !isBlank(cell))
  if (!SUMMARY_LABEL.test(cellText(cells[j])) || j >= columns.length) return false
  const column = columns[j]
  return !column?.levels || column.values.indexOf(column.values[row]) === row
}

function areSumsOrMeans(cells: readonly LastCell[]): boolean {
  const agreeing = cells.filter(({ cell, above }) => {
    const { count, sum, squares } = above()
    const tolerance = ROUNDING * Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2))
    return count > 1 && [sum, sum / count].some((summary) => Math.abs(cell - summary) <= tolerance)
  })
  return 2 * agreeing.length > cells.length
}

function areExactSums(cells: readonly LastCell[]): boolean {
  let proofs = 0
  for (const { cell, above } of cells) {
    const { count, sum, squares } = above()
    if (!(Math.abs(cell - sum) <= EXACT * Math.abs(sum))) return false
    // Small round numbers can equal their sum by chance.
    const beyondChance = sum ** 2 > 4 * squares || !Number.isInteger(4 * cell)
    if (count > 2 && beyondChance) proofs++
  }
  return proofs > 1
}

/** How many of the last rows are notes and summaries. `earlier` sums the rows before these. */
export function countFooterRows(reading: Reading, earlier?: readonly Sums[]): number {
  const { lastRows = [], rowCount, columns } = reading
  const numbersIn = (row: number) =>
    columns.flatMap((column, j): LastCell[] => {
      if (!column || column.levels || column.isDate || Number.isNaN(column.values[row])) return []
      const above = () => addUp(column.values.subarray(0, row), earlier?.[j])
      return [{ cell: column.values[row], above }]
    })
  const most = Math.min(lastRows.length, earlier ? rowCount : rowCount - 1)
  let footerRows = 0
  for (let back = 1; back <= most; back++) {
    const [cells, row] = [lastRows[lastRows.length - back], rowCount - back]
    const numbers = numbersIn(row)
    if (hasSummaryLabel(cells, row, columns)) {
      // A row such as "SD" is not checked: it goes if a total or a mean stands above it.
      if (cells.includes(UNCALCULATED) || areSumsOrMeans(numbers)) footerRows = back
    } else if (
      (columns.length > 1 && numbers.length === 0 && isNote(cells)) ||
      areExactSums(numbers)
    ) {
      footerRows = back
    } else break
  }
  return footerRows
}
