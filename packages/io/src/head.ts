import { InputError } from '@vs/core'
import { listNames } from '@vs/core/text'
import { cellText, isBlank, quoteRow } from './cells'
import { GLANCE } from './delimited/split'
import type { Grid } from './grid'
import { findLayout, type Layout } from './header'
import { stackHeadings } from './headings'
import { checkShape } from './limits'
import { type Row, SAMPLE_ROWS } from './source'

/** The header is looked for within this many rows or, in a wide table, cells. */
const HEAD_ROWS = 200
const HEAD_CELLS = 50_000
const FEWEST_HEAD_ROWS = 6

/** The first rows that are not empty, and their lines. */
async function firstRows(grid: Grid, headerLine = 0): Promise<{ rows: Row[]; lines: number[] }> {
  const [rows, lines]: [Row[], number[]] = [[], []]
  let [count, cellCount] = [0, 0]
  await grid.forEachBlock((block) => {
    for (let row = 0; row < block.rowCount; row++) {
      checkShape(1, block.widthOf(row))
      const cells = block.cellsOf(row)
      rows.push(cells)
      lines.push(block.lineOf(row))
      if (block.lineOf(row) <= headerLine) continue
      cellCount += cells.filter(Boolean).length
      if (++count >= (cellCount < HEAD_CELLS ? HEAD_ROWS : FEWEST_HEAD_ROWS)) return false
    }
    return true
  }, GLANCE)
  if (rows.length === 0) throw new InputError('The file is empty.')
  return { rows, lines }
}

function givenLayout(lines: readonly number[], headerLine: number): Layout {
  const header = lines.indexOf(headerLine)
  if (headerLine > 0 && header < 0) throw new InputError(`header: line ${headerLine} is empty.`)
  return { header, headings: 1, firstData: header + 1 }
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
  const { rows: split, lines } = await firstRows(grid, headerLine)
  const rows = grid.delimiter === ' ' ? mendComments(split) : split
  const isGiven = headerLine !== undefined
  const layout = isGiven ? givenLayout(lines, headerLine) : findLayout(rows)
  const stack = isGiven ? undefined : stackHeadings(rows, lines, layout)
  const { header, firstData, used } = stack ?? {
    ...layout,
    header: rows[layout.header],
    used: [layout.header],
  }
  const sample = rows.slice(firstData, firstData + SAMPLE_ROWS)
  const skipped = isGiven ? [] : rows.slice(0, firstData).filter((_, i) => !used.includes(i))
  const message = `Skipped above the data: ${listNames(skipped.map(quoteRow), 3)}.`
  const warnings = skipped.length > 0 ? [{ code: 'rows-skipped', message }] : []
  return { names: namesOf(header, sample), firstData, sample, warnings }
}
