import type { Column, Dataset, Warning } from '@vs/core'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import { findCodes } from './codes'
import { rowsWhere, type Summary, summarise } from './summary'
import { findFarCells, isBorneOut, NO_ROWS } from './wild'

/** More far responses than this are rare events, and not slips. */
const mostWildResponses = (rows: number) => Math.max(3, 0.002 * rows)

export interface ScreenOptions {
  /** Whether a code such as −999 is a missing cell. True by default. */
  readonly codes?: boolean
  /** Whether a predictor's wild cell is a missing cell. True by default. */
  readonly wildCells?: boolean
  /** Whether a wild response leaves its row out. As `wildCells` by default. */
  readonly wildResponses?: boolean
  /** More far responses than this all stay, however long the table. */
  readonly mostWildResponses?: number
}

/** A column with the cells that cannot be believed made missing. */
interface Screened {
  readonly given: Column
  column: Column
  summary: Summary
  codes: number[]
  /** The rows of its far cells, and in the end of those that were found wild. */
  far: Int32Array
}

function blank(screened: Screened, rows: Int32Array): void {
  if (rows.length === 0) return
  const values = screened.column.values.slice()
  for (const row of rows) values[row] = Number.NaN
  screened.column = { ...screened.column, values }
  screened.summary = summarise(values)
}

function withoutCodes(column: Column, { codes = true }: ScreenOptions): Screened {
  const { values, levels, isDate } = column
  const screened: Screened = {
    given: column,
    column,
    summary: summarise(values),
    codes: [],
    far: NO_ROWS,
  }
  if (levels || isDate) return screened
  if (codes) screened.codes = findCodes(values, screened.summary)
  if (screened.codes.length > 0)
    blank(
      screened,
      rowsWhere(values, (value) => screened.codes.includes(value)),
    )
  return screened
}

function warningsOf(all: readonly Screened[], rowNumber: (row: number) => number): Warning[] {
  const coded = all
    .filter(({ codes }) => codes.length > 0)
    .map(({ given, codes }) => {
      const count = rowsWhere(given.values, (value) => codes.includes(value)).length
      return `${codes.join(' and ')} in ${given.name} (${countOf(count, 'row')})`
    })
  const wild = all
    .filter(({ far }) => far.length > 0)
    .map(({ given: { name, values }, far }) => {
      const rows = `${far.length > 1 ? 'rows' : 'row'} ${listNames(Array.from(far, rowNumber), 3)}`
      return `${name} in ${rows} (${far.length > 1 ? 'such as ' : ''}${formatNumber(values[far[0]], 5)})`
    })
  const say = (code: string, lead: string, items: string[]) =>
    items.length > 0 ? [{ code, message: `${lead}: ${listNames(items)}.` }] : []
  return [
    ...say('missing-code', 'Taken as a code for a missing cell', coded),
    ...say('wild-cell', 'Taken as missing, being far from the rest of the column', wild),
  ]
}

/** Makes codes and wild cells missing. A far cell is wild unless the other side of the regression bears it out. */
export function screenCells(
  data: Dataset,
  options: ScreenOptions,
  rowNumber: (row: number) => number,
) {
  const { wildCells = true, wildResponses = wildCells } = options
  // A long survival time, or a count out of many trials or a long exposure, is no slip.
  const isPlain = !data.event && !data.trials && !data.offset
  const responses = data.responses.map((each) => withoutCodes(each, options))
  const predictors = data.predictors.map((each) => withoutCodes(each, options))
  const room = new Float64Array(data.rowCount)
  for (const screened of [
    ...(wildResponses && isPlain ? responses : []),
    ...(wildCells ? predictors : []),
  ]) {
    const { values, levels, isDate } = screened.column
    if (!levels && !isDate) screened.far = findFarCells(values, screened.summary, room)
  }
  const y = responses.map(({ column }) => column)
  const borneOut = new Set<number>()
  for (const screened of predictors) {
    if (screened.far.length === 0 || !isBorneOut(screened.far, y)) continue
    for (const row of screened.far) borneOut.add(row)
    screened.far = NO_ROWS
  }
  for (const screened of responses) {
    const areFew =
      screened.far.length <=
      Math.min(mostWildResponses(data.rowCount), options.mostWildResponses ?? Infinity)
    screened.far = screened.far.filter((row) => areFew && !borneOut.has(row))
  }
  const all = [...responses, ...predictors]
  for (const screened of all) blank(screened, screened.far)
  return { responses, predictors, warnings: warningsOf(all, rowNumber) }
}
