import { InputError } from '@vs/core'
import { cellText, isBlank, isMissingNumber, quoteRow } from './cells'
import { isNumber } from './numbers'
import { type Row, SAMPLE_ROWS } from './source'

/** Where the names and the data start, as positions among the rows that are not empty. */
export interface Layout {
  /** -1 if there is no header. */
  readonly header: number
  /** How many rows from the header on look like headings. */
  readonly headings: number
  readonly firstData: number
}

export const filledCells = (row: Row) => row.filter((cell) => !isBlank(cell))

/** A dash counts, as a row of units has one where there is no unit. */
const isWord = (cell: unknown) =>
  cell === '-' || !(isNumber(cell) || isMissingNumber(cellText(cell)))

/** "# exported today", or "Source:" and its value. */
export const isRemark = (row: Row) => /^# |:$/.test(cellText(filledCells(row)[0]))

/** Rows that are surely past any title. */
const bodyOf = (rows: readonly Row[]) =>
  rows.slice(Math.max(rows.length >> 1, rows.length - SAMPLE_ROWS))

/** Tells the rows that have words where the body has numbers, and no number at all. */
function headingTest(body: readonly Row[]): (row: Row) => boolean {
  const isNumeric = (j: number) =>
    body.some((row) => isNumber(row[j])) &&
    2 * body.filter((row) => isWord(row[j])).length < body.length
  return (row) => !row.some(isNumber) && row.some((cell, j) => isWord(cell) && isNumeric(j))
}

/** Finds the column names below any titles and group names, and the data below any units. */
export function findLayout(rows: readonly Row[]): Layout {
  const body = bodyOf(rows)
  const fills = body.map((row) => filledCells(row).length).sort((a, b) => a - b)
  // An empty first cell counts: row names have no heading.
  const isFull = (row: Row) => 2 * (filledCells(row.slice(1)).length + 1) > fills[fills.length >> 1]
  const isHeading = headingTest(body)
  const distinct = (row: Row) => new Set(filledCells(row)).size

  let header = rows.findIndex(isFull)
  let end = header + 1
  for (; end < rows.length - 1; end++) {
    const [best, next] = [rows[header], rows[end]]
    if (!isHeading(next) && !(isRemark(best) && isRemark(next))) break
    if (isRemark(best) || distinct(next) > distinct(best)) header = end
  }
  checkHeader(rows[header])
  // A lone word where a single number belongs is more likely a slip than a row of units.
  const hasUnits = end === header + 2 && body.some((row) => row.filter(isNumber).length > 1)
  return { header, headings: end - header, firstData: header + (hasUnits ? 2 : 1) }
}

/** Numbers may name columns (wavelengths, years), but then they run in order. */
function checkHeader(row: Row): void {
  const cells = filledCells(row)
  if (!cells.every(isNumber)) return
  const steps = cells.slice(1).map((cell, j) => Number(cell) - Number(cells[j]))
  if (steps.length > 1 && steps.every((step) => step > 0 && step === steps[0])) return
  throw new InputError(
    `The first row (${quoteRow(row)}) holds numbers, not column names. Add names, or give their line with --header (0 if there is none).`,
  )
}
