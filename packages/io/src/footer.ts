import type { Column } from '@vs/core'
import { commonLength } from '@vs/core/columns'
import { cellText, isBlank, isMissingNumber } from './cells'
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

/** One cell of prose, such as "Source: …", where a row of data would have more. */
function isNote(cells: Row, columns: readonly Column[]): boolean {
  const [cell, ...others] = cells.filter((cell) => !isBlank(cell))
  const text = cellText(cell)
  if (columns.length < 2 || others.length > 0 || isNumber(cell) || isMissingNumber(text))
    return false
  return /[ :`]/.test(text) && !columns[cells.indexOf(cell)]?.isDate
}

/** Whether a row starts with a word such as "Total", which is no level of the rows above. */
function hasSummaryLabel(cells: Row, row: number, columns: readonly Column[]): boolean {
  const j = cells.findIndex((cell) => !isBlank(cell))
  if (!SUMMARY_LABEL.test(cellText(cells[j])) || j >= columns.length) return false
  const { levels, values } = columns[j]
  return !levels || values.indexOf(values[row]) === row
}

/** A cell, and the sums over the cells above it. */
function sumAbove({ values }: Column, row: number) {
  let [count, sum, squares] = [0, 0, 0]
  for (const value of values.subarray(0, row)) {
    if (Number.isNaN(value)) continue
    count++
    sum += value
    squares += value ** 2
  }
  return { cell: values[row], count, sum, squares }
}

function holdsSumsOrMeans(row: number, columns: readonly Column[]): boolean {
  const agreeing = columns.filter((column) => {
    const { cell, count, sum, squares } = sumAbove(column, row)
    const tolerance = ROUNDING * Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2))
    return count > 1 && [sum, sum / count].some((summary) => Math.abs(cell - summary) <= tolerance)
  })
  return 2 * agreeing.length > columns.length
}

function holdsExactSums(row: number, columns: readonly Column[]): boolean {
  let proofs = 0
  for (const column of columns) {
    const { cell, count, sum, squares } = sumAbove(column, row)
    if (!(Math.abs(cell - sum) <= EXACT * Math.abs(sum))) return false
    // Small round numbers can equal their sum by chance.
    const beyondChance = sum ** 2 > 4 * squares || !Number.isInteger(4 * cell)
    if (count > 2 && beyondChance) proofs++
  }
  return proofs > 1
}

/** How many of the last rows are notes and summaries, not data. */
export function countFooterRows(lastRows: readonly Row[], columns: readonly Column[]): number {
  const rowCount = commonLength(columns)
  const numeric = columns.filter(({ levels, isDate }) => !levels && !isDate)
  let footerRows = 0
  for (let back = 1; back <= lastRows.length && back < rowCount; back++) {
    const [cells, row] = [lastRows[lastRows.length - back], rowCount - back]
    const filled = numeric.filter(({ values }) => !Number.isNaN(values[row]))
    if (hasSummaryLabel(cells, row, columns)) {
      // A row such as "SD" is not checked: it goes if a total or a mean stands above it.
      if (holdsSumsOrMeans(row, filled)) footerRows = back
    } else if (isNote(cells, columns) || holdsExactSums(row, filled)) footerRows = back
    else break
  }
  return footerRows
}
