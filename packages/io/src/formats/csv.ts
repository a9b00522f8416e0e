import { InputError } from '@vs/core'
import Papa from 'papaparse'
import { isBlank, isMissingLabel } from '../cells'
import { type Grid, HEAD_ROWS } from '../grid'
import { isNumber } from '../numbers'

/** In order of preference: a comma is the likeliest to be part of a cell. */
const DELIMITERS = ['\t', ';', '|', ',']

/** The delimiter is judged on this many characters, and by this many cells of a row. */
const HEAD_LENGTH = 1_000_000
const JUDGED_CELLS = 20

/** Far above a line of the widest table allowed, and far below one that would fill the memory. */
const LONGEST_LINE = 50_000_000

/** Papa's fast mode splits the whole text into lines at once, which costs memory and no less time. */
const parsing = (delimiter: string) => ({ delimiter, newline: '\n' as const, fastMode: false })

/** The right delimiter gives rows of one width, and cells that are numbers. 0 if it splits little. */
function scoreDelimiter(head: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(head, { ...parsing(delimiter), preview: HEAD_ROWS })
  const rows = data.filter((row) => !row.every(isBlank))
  const widths = rows.map((row) => row.length).filter((width) => width > 1)
  if (2 * widths.length < Math.min(rows.length, 4) || widths.length === 0) return 0
  const usual = widths.sort((a, b) => a - b)[widths.length >> 1]
  const cells = rows.flatMap((row) => row.slice(0, JUDGED_CELLS))
  return (
    widths.filter((width) => width === usual).length / rows.length +
    cells.filter(isNumber).length / cells.length
  )
}

function guessDelimiter(head: string): string {
  const [first, ...others] = head.split('\n', HEAD_ROWS)
  const isOneColumn =
    !/[\t;|, ]/.test(first) && others.every((line) => isNumber(line) || isMissingLabel(line.trim()))
  // The commas of a lone column of numbers are within its cells.
  if (isOneColumn) return '\t'
  const scores = DELIMITERS.map((delimiter) => scoreDelimiter(head, delimiter))
  const best = Math.max(...scores)
  if (best > 0) return DELIMITERS[scores.indexOf(best)]
  return /^ *\S+ +\S/.test(head) && scoreDelimiter(tabulate(head), '\t') > 1 ? ' ' : ','
}

/** Replaces what `gap` matches outside quotes. */
const replaceGaps = (text: string, gap: RegExp, replacement: string) =>
  text.replace(new RegExp(`("[^"]*")|${gap.source}`, 'gm'), (_, quoted) => quoted ?? replacement)

/** Columns lined up with spaces, as columns between tabs. */
const tabulate = (text: string) => replaceGaps(text.replace(/^ +/gm, ''), / +/, '\t')

function countFilledLines(text: string): number {
  let count = 0
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf('\n', start)
    const end = found < 0 ? text.length : found
    if (end - start > LONGEST_LINE)
      throw new InputError('A line is too long to be a row of a table.')
    if (end > start) count++
    start = end + 1
  }
  return count
}

/** Delimited text as a Grid. The CR of a CRLF stays on the last cell, as padding. */
export function csvGrid(written: string, givenDelimiter?: string): Grid {
  let text = written.includes('\r') ? written.replace(/\r(?!\n)/g, '\n') : written
  const capacity = countFilledLines(text)
  const head = text.slice(0, HEAD_LENGTH)
  const delimiter = givenDelimiter ?? /^"?sep=(.)"?\r?\n/i.exec(head)?.[1] ?? guessDelimiter(head)
  if (delimiter === ' ') text = tabulate(text)
  // Papa sees an opening quote only straight after the delimiter.
  else if (text.includes(' "') && text.includes(`${delimiter} "`))
    text = replaceGaps(text, /(?<=[,;|\t]) +(?=")/, '')

  const forEachRow: Grid['forEachRow'] = (visit) => {
    let line = 0
    Papa.parse<string[]>(text, {
      ...parsing(delimiter === ' ' ? '\t' : delimiter),
      step({ data, errors }, parser) {
        line++
        if (errors.length > 0) {
          throw new InputError(
            `Line ${line} has a quoted cell that does not end at its closing quote. A quote inside a cell is written twice ("").`,
          )
        }
        if (!visit(data)) parser.abort()
      },
    })
  }
  return { capacity, delimiter, forEachRow }
}
