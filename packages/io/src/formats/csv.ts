import { type Bytes, firstBytes, heldBytes } from '../bytes'
import { isMissingLabel } from '../cells'
import {
  countLines,
  dialectOf,
  forEachTextBlock,
  GLANCE,
  QuoteError,
  STRETCH,
} from '../delimited/split'
import type { Grid } from '../grid'
import { isNumber } from '../numbers'
import { fromUtf8 } from '../text'

/** In order of preference: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', '|', ',']

/** The delimiter is judged on so many rows, and by so many cells of a row. */
const JUDGED_ROWS = 200
const JUDGED_CELLS = 20

/** Columns are filled a block of rows at a time, which is slow with fewer rows than this. */
const BLOCK_ROWS = 64
const LARGEST_BLOCK = 2 ** 23

/** How many of the first rows a delimiter splits evenly, and the share of their text that is numbers. */
async function trySplit(start: Uint8Array, delimiter: string, escaper: string) {
  const widths: number[] = []
  const cells: string[] = []
  await forEachTextBlock(
    heldBytes([start]),
    dialectOf(delimiter, escaper),
    (rows) => {
      const count = Math.min(rows.rowCount, JUDGED_ROWS - widths.length)
      for (let row = 0; row < count; row++) {
        widths.push(rows.widthOf(row))
        if (widths.length < 10 || widths.length % 10 === 0)
          cells.push(...rows.cellsOf(row, JUDGED_CELLS))
      }
      return widths.length < JUDGED_ROWS
    },
    GLANCE,
  ).catch((error) => {
    if (!(error instanceof QuoteError)) throw error
  })
  const split = widths.filter((width) => width > 1).sort((a, b) => a - b)
  if (split.length === 0 || 2 * split.length < Math.min(widths.length, 4)) return undefined
  return {
    delimiter,
    rowCount: widths.length,
    even: split.filter((width) => width === split[split.length >> 1]).length,
    numbers: cells.filter(isNumber).join('').length / (cells.join('').length || 1),
  }
}

/** The start of a text: enough for a few rows even of a wide table. */
async function firstLines(bytes: Bytes): Promise<{ start: Uint8Array; lines: string[] }> {
  for (let size = 4 * GLANCE; ; size *= 4) {
    const start = await firstBytes(bytes, size)
    const lines = fromUtf8(start).split(/\r\n?|\n/, JUDGED_ROWS)
    if (lines.length > 8 || start.length < size || size > LARGEST_BLOCK) return { start, lines }
  }
}

/**
 * Even rows cannot tell alone: decimal commas split "1,5;2,5" as evenly as the semicolon does. The
 * libraries go by evenness or by the first line, and so misread such a table under a title.
 */
async function guessDelimiter(bytes: Bytes, escaper: string): Promise<string> {
  const { start, lines } = await firstLines(bytes)
  const [first, ...others] = lines
  const declared = /^"?sep=(.)"?$/i.exec(first)
  if (declared) return declared[1]
  // The commas of a lone column of numbers are within its cells.
  const isLone = (line: string) => isNumber(line) || isMissingLabel(line.trim())
  if (!/[\t;|, ]/.test(first) && others.every(isLone)) return '\t'

  const trials = []
  for (const delimiter of DELIMITERS) {
    const trial = await trySplit(start, delimiter, escaper)
    if (trial) trials.push(trial)
  }
  const most = Math.max(...trials.map(({ rowCount }) => rowCount))
  const scores = trials.map(({ even, numbers }) => even / most + numbers)
  if (trials.length > 0) return trials[scores.indexOf(Math.max(...scores))].delimiter
  const spaced = /^ *\S+ +\S/.test(first) && (await trySplit(start, ' ', escaper))
  return spaced && spaced.even / spaced.rowCount + spaced.numbers > 1 ? ' ' : ','
}

/** Delimited UTF-8 text as a Grid. */
export async function csvGrid(
  bytes: Bytes,
  given: { delimiter?: string; escaper: string },
): Promise<Grid> {
  const delimiter = given.delimiter ?? (await guessDelimiter(bytes, given.escaper))
  const dialect = dialectOf(delimiter, given.escaper)
  let blockSize: number | undefined
  return {
    delimiter,
    async countRows(most) {
      const { count, size } = await countLines(bytes, most)
      const wanted = Math.ceil((BLOCK_ROWS * size) / count)
      if (wanted > STRETCH) blockSize = Math.min(wanted, LARGEST_BLOCK)
      return count
    },
    forEachBlock: (visit, size = blockSize) => forEachTextBlock(bytes, dialect, visit, size),
  }
}
