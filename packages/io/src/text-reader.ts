import { type Column, categoricalColumn, codeOf } from '@vs/core'
import { cellText, type Example, isMissingLabel, isMissingNumber, pointAt } from './cells'
import { readDates } from './dates'
import { strayWordFault } from './number-reader'
import { NumberParser } from './numbers'
import type { CellSink } from './source'
import { unifySpellings } from './spellings'

/** Reads a column as labels, which may then prove to be dates, or numbers among many words. */
export class TextReader implements CellSink {
  /** Labels that were taken for another spelling. */
  respelt: readonly string[] = []
  private readonly codes = new Map<string, number>()
  private readonly counts: number[] = []

  /** A `verbatim` column is categorical, whatever its labels look like. */
  constructor(
    readonly name: string,
    readonly values: Float64Array,
    private readonly verbatim: boolean,
    private readonly missing?: readonly string[],
  ) {}

  add(cell: unknown, row: number): void {
    const text = cellText(cell)
    if (isMissingLabel(text, this.missing)) {
      this.values[row] = Number.NaN
      return
    }
    const code = codeOf(text, this.codes)
    this.values[row] = code
    this.counts[code] = (this.counts[code] ?? 0) + 1
  }

  finish(rowCount: number): Column {
    const { name } = this
    const values = this.values.slice(0, rowCount)
    const labels = [...this.codes.keys()]
    if (labels.length === 0) return { name, values }
    if (this.verbatim) return categoricalColumn(name, values, labels)

    const example = (code: number) => ({ text: labels[code], row: values.indexOf(code) })
    const dates = readDates(labels)
    if (dates.length > 0) return dateColumn(name, values, dates, example)
    const fault = this.findHiddenNumbers(labels, example)
    const spellings = unifySpellings(labels, this.counts)
    this.respelt = labels.filter(
      (label, i) => label !== spellings[i] && this.codes.has(spellings[i]),
    )
    return { ...categoricalColumn(name, values, spellings), ...(fault && { fault }) }
  }

  /** A fault if the labels are measurements, however many of the cells are words like "<0.01". */
  private findHiddenNumbers(labels: readonly string[], example: (code: number) => Example) {
    const parser = new NumberParser()
    const byUnit = new Map<string, number[]>()
    labels.forEach((label, code) => {
      if (Number.isNaN(parser.parse(label))) return
      if (!byUnit.get(parser.unit)?.push(code)) byUnit.set(parser.unit, [code])
    })
    // In "1 poor", "2 fair" no unit comes twice: those are labels.
    const numbers = [...byUnit].flatMap(([unit, codes]) => (unit && codes.length < 2 ? [] : codes))
    const countCells = (codes: Iterable<number>) =>
      [...codes].reduce((sum, code) => sum + this.counts[code], 0)
    const mostlyNumbers =
      2 * numbers.length > labels.length || 2 * countCells(numbers) >= countCells(labels.keys())
    if (!mostlyNumbers) return undefined
    const word = labels.findIndex(
      (label) => !isMissingNumber(label) && Number.isNaN(parser.parse(label)),
    )
    if (word >= 0) return strayWordFault(this.name, example(word))
    const cells = [...byUnit.values()].slice(0, 2).map(([code]) => pointAt(example(code)))
    return `Column "${this.name}" mixes units: ${cells.join(' and ')}. Use one unit, or give the column to --categorical.`
  }
}

function dateColumn(
  name: string,
  codes: Float64Array,
  [days, otherDays = days]: number[][],
  example: (code: number) => Example,
): Column {
  const column = { name, values: codes.map((code) => days[code] ?? Number.NaN), isDate: true }
  const doubtful = days.findIndex((day, code) => day !== otherDays[code])
  if (doubtful < 0) return column
  return {
    ...column,
    fault: `Column "${name}" holds dates such as ${pointAt(example(doubtful))}, in which the day or the month may come first. Write them as 2024-01-31.`,
  }
}
