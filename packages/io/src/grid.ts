import { InputError } from '@vs/core'
import { countOf, listNames } from '@vs/core/text'
import { cellText, isBlank, quoteRow } from './cells'
import { FOOTER_ROWS } from './footer'
import { findLayout, type Layout } from './header'
import { checkShape } from './limits'
import type { ReadOptions } from './options'
import { type Row, SAMPLE_ROWS, type Source } from './source'

/** Rows of cells among which the table has yet to be found: a CSV file or a sheet. */
export interface Grid {
  /** At least the number of rows that are not empty. */
  readonly capacity: number
  readonly delimiter?: string
  /** Visits the rows in order, the empty ones too, for as long as `visit` returns true. */
  forEachRow(visit: (cells: Row) => boolean): void
}

/** The header is looked for within this many rows or, in a wide table, cells. */
export const HEAD_ROWS = 200
const HEAD_CELLS = 50_000
const FEWEST_HEAD_ROWS = 6

/** A row with more cells than this is remembered by the first few: keeping all slows the reading. */
const WIDE_ROW = 1000

export const gridOf = (rows: readonly Row[]): Grid => ({
  capacity: rows.length,
  forEachRow: (visit) => void rows.every(visit),
})

/** Visits the rows that are not empty, with their line numbers. */
function forEachFilledRow(grid: Grid, visit: (cells: Row, line: number) => boolean): void {
  let line = 0
  grid.forEachRow((cells) => {
    line++
    return cells.every(isBlank) || visit(cells, line)
  })
}

function readHead(grid: Grid, headerLine: number | undefined): { rows: Row[]; layout: Layout } {
  const rows: Row[] = []
  let header = -1
  let cellCount = 0
  forEachFilledRow(grid, (cells, line) => {
    checkShape(1, cells.length)
    if (line === headerLine) header = rows.length
    rows.push(cells)
    cellCount += cells.filter(Boolean).length
    const count = rows.length - header - 1
    const wantsMore = count < HEAD_ROWS && (cellCount < HEAD_CELLS || count < FEWEST_HEAD_ROWS)
    return wantsMore || line <= (headerLine ?? 0)
  })
  if (rows.length === 0) throw new InputError('The file is empty.')
  if (headerLine === undefined) return { rows, layout: findLayout(rows) }
  if (headerLine > 0 && header < 0) throw new InputError(`header: line ${headerLine} is empty.`)
  return { rows, layout: { header, firstData: header + 1 } }
}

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

/** Finds the table in a grid. */
export function gridSource(grid: Grid, options: ReadOptions): Source {
  const { rows, layout } = readHead(grid, options.header)
  const { header, firstData } = layout
  const sample = rows.slice(firstData, firstData + SAMPLE_ROWS)
  const names = namesOf(rows[header], sample)
  const fewestCells = names.findLastIndex(Boolean) + 1
  const fits = (cells: Row) =>
    cells.length === names.length ||
    (cells.length >= fewestCells && cells.slice(names.length).every(isBlank))

  const skipped = rows.slice(0, firstData).filter((_, i) => i !== header)
  const message = `Skipped above the data: ${listNames(skipped.map(quoteRow), 3)}.`
  return {
    names,
    sample,
    capacity: grid.capacity - firstData,
    delimiter: grid.delimiter,
    warnings:
      skipped.length > 0 && options.header === undefined ? [{ code: 'rows-skipped', message }] : [],
    scan(sinks, rowLimit) {
      const lastRows: Row[] = []
      let misfit: string | undefined
      let row = -firstData
      forEachFilledRow(grid, (cells, line) => {
        if (row >= 0) {
          if (!fits(cells)) {
            misfit ??= `Row ${row + 1} (line ${line}) has ${countOf(cells.length, 'cell')}, but the header has ${names.length}: ${quoteRow(cells)}.`
          }
          for (let j = 0; j < sinks.length; j++) sinks[j]?.add(cells[j], row)
          const kept = cells.length > WIDE_ROW ? cells.slice(0, WIDE_ROW / 10) : cells
          if (lastRows.push(kept) > FOOTER_ROWS) lastRows.shift()
        }
        return ++row < rowLimit
      })
      return { rowCount: row, lastRows, misfit }
    },
  }
}
