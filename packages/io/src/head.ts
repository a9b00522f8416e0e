import { InputError } from '@vs/core'
import { listNames } from '@vs/core/text'
import { cellText, isBlank, quoteRow } from './cells'
import type { Grid } from './grid'
import { findLayout } from './header'
import { checkShape } from './limits'
import { type Row, SAMPLE_ROWS } from './source'

/** The header is looked for within this many rows or, in a wide table, cells. */
const HEAD_ROWS = 200
const HEAD_CELLS = 50_000
const FEWEST_HEAD_ROWS = 6

/** The first rows that are not empty, and the place among them of the one at `headerLine`. */
async function firstRows(grid: Grid, headerLine = 0): Promise<{ rows: Row[]; header: number }> {
  const rows: Row[] = []
  let header = -1
  let cellCount = 0
  await grid.forEachBlock((block) => {
    for (let row = 0; row < block.rowCount; row++) {
      checkShape(1, block.widthOf(row))
      const [cells, line] = [block.cellsOf(row), block.lineOf(row)]
      if (line === headerLine) header = rows.length
      rows.push(cells)
      cellCount += cells.filter(Boolean).length
      const count = rows.length - header - 1
      const wantsMore = count < HEAD_ROWS && (cellCount < HEAD_CELLS || count < FEWEST_HEAD_ROWS)
      if (!wantsMore && line > headerLine) return false
    }
    return true
  })
  if (rows.length === 0) throw new InputError('The file is empty.')
  if (headerLine > 0 && header < 0) throw new InputError(`header: line ${headerLine} is empty.`)
  return { rows, header }
}

/** Between spaces, the "#" of a comment is split off as if it were a cell. */
const mendComments = (rows: readonly Row[]) =>
  rows.map((row) =>
    row[0] === '#' && row.length !== rows.at(-1)?.length
      ? [`# ${row[1] ?? ''}`, ...row.slice(2)]
      : row,
  )

/** R writes row names in a first column, for which its header has no cell. */
function hasRowNames(header: Row, data: readonly Row[]): boolean {
  const isOneLonger = (row: Row) => row.length === header.length + 1
  const firstCells = new Set(data.map((row) => row[0]))
  return (
    header.length > 1 &&
    data.every(isOneLonger) &&
    firstCells.size === data.length &&
    data.some((row) => !isBlank(row.at(-1)))
  )
}

function namesOf(header: Row | undefined, data: readonly Row[]): string[] {
  if (!header) return data[0].map((_, j) => `x${j + 1}`)
  const names = header.map(cellText)
  // NumPy writes its header as a comment.
  names[0] = names[0].replace(/^# (?=\S+$)/, '')
  return hasRowNames(header, data) ? ['', ...names] : names
}

/** The names of a grid's columns, and where its data start among the rows that are not empty. */
export async function readHead(grid: Grid, headerLine: number | undefined) {
  const first = await firstRows(grid, headerLine)
  const rows = grid.delimiter === ' ' ? mendComments(first.rows) : first.rows
  const { header, firstData } =
    headerLine === undefined
      ? findLayout(rows)
      : { header: first.header, firstData: first.header + 1 }
  const sample = rows.slice(firstData, firstData + SAMPLE_ROWS)
  const skipped = rows.slice(0, firstData).filter((_, i) => i !== header)
  const message = `Skipped above the data: ${listNames(skipped.map(quoteRow), 3)}.`
  const tells = skipped.length > 0 && headerLine === undefined
  const warnings = tells ? [{ code: 'rows-skipped', message }] : []
  return { names: namesOf(rows[header], sample), firstData, sample, warnings }
}
