import { MILLISECONDS_PER_DAY } from '@vs/core/columns'
import { colToLetter, readXlsx, type Sheet, streamXlsxRows } from 'hucre/xlsx'
import { isBlank, UNCALCULATED } from '../cells'

/** A sheet counts days from 1900 or 1904, so a length of time comes as a date soon after. */
const SOON = Date.UTC(1915, 0)

/** Hours, minutes or seconds, and no day or year outside brackets and quotes. */
const isTimeFormat = (format: string) =>
  /[hms]/i.test(format) && !/[dy]|mmm/i.test(format.replace(/\[.*?\]|".*?"|\\./g, ''))

const addressOf = (key: string) => key.split(',').map(Number)

/** A merged cell holds for all that it covers, unless it is a title or a note, alone in its row. */
function fillMerged({ rows, merges = [] }: Sheet): void {
  for (const { startRow, endRow, startCol, endCol } of merges) {
    const first = rows[startRow] ?? []
    if (first.every((cell, j) => j === startCol || isBlank(cell))) continue
    for (const row of rows.slice(startRow, endRow + 1))
      row.fill(first[startCol], startCol, endCol + 1)
  }
}

function markUncalculated({ rows, cells }: Sheet): void {
  for (const [key, { formula, value }] of cells ?? []) {
    if (formula === undefined || value !== null) continue
    const [row, column] = addressOf(key)
    rows[row][column] = UNCALCULATED
  }
}

/** Turns the cells that are shown as a time into the days that they hold, and says if there are any. */
async function restoreDurations(
  bytes: Uint8Array,
  index: number,
  { rows }: Sheet,
): Promise<boolean> {
  let [first, last] = [Infinity, -1]
  for (const row of rows) {
    row.forEach((cell, j) => {
      if (cell instanceof Date && cell.getTime() < SOON)
        [first, last] = [Math.min(first, j), Math.max(last, j)]
    })
  }
  if (last < 0) return false
  // Formats take much memory, so they are read only now. From 1904, days are counted without a gap.
  const range = `${colToLetter(first)}1:${colToLetter(last)}${rows.length}`
  const { sheets } = await readXlsx(bytes, {
    sheets: [index],
    range,
    readStyles: true,
    dateSystem: '1904',
  })
  let found = false
  for (const [key, { value, style }] of sheets[0].cells ?? []) {
    if (!(value instanceof Date && isTimeFormat(style?.numFmt ?? ''))) continue
    const [row, column] = addressOf(key)
    rows[row][column] = (value.getTime() - Date.UTC(1904, 0)) / MILLISECONDS_PER_DAY
    found = true
  }
  return found
}

/** The range that holds values. */
async function filledRange(bytes: Uint8Array, sheet: number): Promise<string> {
  let [lastRow, lastColumn] = [0, 0]
  for await (const { index, values } of streamXlsxRows(bytes, { sheet })) {
    const last = values.findLastIndex((cell) => cell !== null)
    if (last >= 0) [lastRow, lastColumn] = [index, Math.max(lastColumn, last)]
  }
  return `A1:${colToLetter(lastColumn)}${lastRow + 1}`
}

/** A sheet's cells as people see them. */
export async function readSheet(bytes: Uint8Array, index: number) {
  const read = (range?: string) => readXlsx(bytes, { sheets: [index], range })
  // An empty cell that was once formatted can stretch a sheet past the size that the library takes.
  const { sheets } = await read().catch(async () => read(await filledRange(bytes, index)))
  const [sheet] = sheets
  const hasDurations = await restoreDurations(bytes, index, sheet)
  markUncalculated(sheet)
  fillMerged(sheet)
  return { rows: sheet.rows, hasDurations }
}
