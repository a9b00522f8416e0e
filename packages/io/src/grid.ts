import { countOf } from '@vs/core/text'
import { isBlank, quoteRow } from './cells'
import { FOOTER_ROWS } from './footer'
import { readHead } from './head'
import type { ReadOptions } from './options'
import type { CellSink, Row, Scan, Sinks, Source } from './source'

/** Some of a Grid's rows that are not empty. */
export interface Block {
  readonly rowCount: number
  /** Where a row starts in the file, from 1. */
  lineOf(row: number): number
  /** A row's place among all, the empty ones too. */
  placeOf(row: number): number
  widthOf(row: number): number
  cellsOf(row: number, most?: number): Row
  /** Gives a column's cells in the rows `from` up to `to` to a sink, as those of row + `shift`. */
  pour(column: number, sink: CellSink, from: number, to: number, shift: number): void
}

type Visit = (block: Block) => boolean | Promise<boolean>

/** Rows of cells among which the table has yet to be found: a CSV file or a sheet. */
export interface Grid {
  readonly delimiter?: string
  /** At least the number of rows that are not empty. The count may stop once it is past `most`. */
  countRows(most: number): number | Promise<number>
  /** Visits the rows in order, in blocks of about `size` bytes, while `visit` returns true. */
  forEachBlock(visit: Visit, size?: number): Promise<void>
}

/** A note or a total is told by its first cells, and keeping all would slow a wide table. */
const REMEMBERED_CELLS = 100

/** The bytes of text in a part of a table. */
const PART_SIZE = 2 ** 21

export function gridOf(rows: readonly Row[]): Grid {
  const filled = [...rows.keys()].filter((i) => !rows[i].every(isBlank))
  const block: Block = {
    rowCount: filled.length,
    lineOf: (row) => filled[row] + 1,
    placeOf: (row) => filled[row],
    widthOf: (row) => rows[filled[row]].length,
    cellsOf: (row, most) => rows[filled[row]].slice(0, most),
    pour(column, sink, from, to, shift) {
      for (let row = from; row < to; row++) sink.add(rows[filled[row]][column], row + shift)
    },
  }
  return {
    countRows: () => filled.length,
    forEachBlock: async (visit) => void (await visit(block)),
  }
}

/** The first of some rows that has too few cells for the names, or more than blanks beyond them. */
function findMisfit(block: Block, from: number, to: number, names: readonly string[]): number {
  const fewest = names.findLastIndex(Boolean) + 1
  for (let row = from; row < to; row++) {
    const width = block.widthOf(row)
    if (width < fewest) return row
    if (width > names.length && !block.cellsOf(row).slice(names.length).every(isBlank)) return row
  }
  return -1
}

/** Reads the rows that follow the first `skipped`. */
async function scanRows(
  forEachBlock: (visit: Visit) => unknown,
  skipped: number,
  names: readonly string[],
  sinks: Sinks,
  rowLimit: number,
  places?: number[],
): Promise<Scan> {
  let lastRows: Row[] = []
  let misfit: string | undefined
  let shift = -skipped
  await forEachBlock((block) => {
    const [from, to] = [Math.max(0, -shift), Math.min(block.rowCount, rowLimit - shift)]
    const odd = misfit ? -1 : findMisfit(block, from, to, names)
    if (odd >= 0) {
      const count = countOf(block.widthOf(odd), 'cell')
      misfit = `Row ${odd + shift + 1} (line ${block.lineOf(odd)}) has ${count}, but the header has ${names.length}: ${quoteRow(block.cellsOf(odd))}.`
    }
    for (let j = 0; j < sinks.length; j++) {
      const sink = sinks[j]
      if (sink) block.pour(j, sink, from, to, shift)
    }
    if (places) for (let row = from; row < to; row++) places.push(block.placeOf(row))
    for (let row = Math.max(from, to - FOOTER_ROWS); row < to; row++) {
      lastRows.push(block.cellsOf(row, REMEMBERED_CELLS))
    }
    lastRows = lastRows.slice(-FOOTER_ROWS)
    shift += to
    return to === block.rowCount
  })
  return { rowCount: shift, lastRows, misfit }
}

/** Finds the table in a grid. */
export async function gridSource(grid: Grid, options: ReadOptions): Promise<Source> {
  const { firstData, ...head } = await readHead(grid, options.header)
  const common = { ...head, delimiter: grid.delimiter }
  return {
    ...common,
    countRows: async (most) => (await grid.countRows(most + firstData)) - firstData,
    scan: (...what) => scanRows(grid.forEachBlock, firstData, head.names, ...what),
    forEachPart(visit) {
      let ahead = firstData
      return grid.forEachBlock((block) => {
        const skipped = ahead
        ahead = Math.max(0, ahead - block.rowCount)
        if (skipped >= block.rowCount) return true
        return visit({
          ...common,
          countRows: () => block.rowCount - skipped,
          scan: (...what) => scanRows((visit) => visit(block), skipped, head.names, ...what),
        })
      }, PART_SIZE)
    },
  }
}
