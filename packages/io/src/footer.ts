import type { Column } from '@vs/core'
import { cellText, isBlank, isMissingNumber } from './cells'
import { isNumber } from './numbers'
import type { Row } from './source'

/** How many rows at the end may be totals and notes. */
export const FOOTER_ROWS = 12

const SUMMARY_LABEL =
  /^((grand |sub)?totals?|sum|summe|somme|gesamt|mean|average|avg|median|min|max|sd|std|st\.? ?dev|count|n):?$/i

/** A shown total may differ from the sum of the shown cells by this share of their spread. */
const ROUNDING = 0.02

/** Without a label, a row must match the sums this closely, and in this many columns. */
const EXACT = 1e-6
const UNLABELLED_PROOFS = 3

/** One cell of prose, such as "Source: …", where a row of data would have more. */
function isNote(row: Row, columns: readonly Column[]): boolean {
  const [cell, ...others] = row.filter((cell) => !isBlank(cell))
  const text = cellText(cell)
  if (columns.length < 2 || others.length > 0 || isNumber(cell) || isMissingNumber(text))
    return false
  return /[ :`]/.test(text) && !columns[row.indexOf(cell)]?.isDate
}

const hasSummaryLabel = (row: Row) => row.some((cell) => SUMMARY_LABEL.test(cellText(cell)))

/** How a cell compares with those above it. Cells that barely vary can prove nothing. */
function compareWithAbove(values: Float64Array, row: number) {
  let [count, sum, squares, nonZero] = [0, 0, 0, 0]
  for (let i = 0; i < row; i++) {
    if (Number.isNaN(values[i])) continue
    count++
    sum += values[i]
    squares += values[i] ** 2
    if (values[i] !== 0) nonZero++
  }
  const tolerance = ROUNDING * Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2))
  const equals = (summary: number) => Math.abs(values[row] - summary) <= tolerance
  return {
    telling: nonZero > 2 && tolerance > 0,
    isSum: equals(sum),
    isMean: equals(sum / count),
    sum,
  }
}

/** Whether a row holds the sums of the rows above, or their means under a label that says so. */
function isSummary(row: number, labelled: boolean, columns: readonly Column[]): boolean {
  const filled = columns.filter(
    ({ levels, isDate, values }) => !levels && !isDate && !Number.isNaN(values[row]),
  )
  if (labelled) {
    const agreeing = filled
      .map(({ values }) => compareWithAbove(values, row))
      .filter(({ isSum, isMean }) => isSum || isMean)
    return agreeing.some(({ telling }) => telling) && 2 * agreeing.length >= filled.length
  }
  let proofs = 0
  for (const { values } of filled) {
    const { telling, sum } = compareWithAbove(values, row)
    if (!(Math.abs(values[row] - sum) <= EXACT * Math.abs(sum))) return false
    if (telling && sum !== 0) proofs++
  }
  return proofs >= UNLABELLED_PROOFS
}

/** How many of the last rows are notes and summaries, not data. */
export function countFooterRows(lastRows: readonly Row[], columns: readonly Column[]): number {
  const rowCount = columns[0].values.length
  let footerRows = 0
  for (let back = 1; back <= lastRows.length && back < rowCount; back++) {
    const cells = lastRows[lastRows.length - back]
    const labelled = hasSummaryLabel(cells)
    const followsFooter = footerRows === back - 1
    if (followsFooter && isNote(cells, columns)) footerRows = back
    else if (isSummary(rowCount - back, labelled, columns)) footerRows = back
    else if (!labelled) break
  }
  return footerRows
}
