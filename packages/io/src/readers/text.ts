import type { Column } from '@vs/core'
import { categoricalColumn } from '@vs/core/columns'
import { sum } from '@vs/core/numeric'
import { cellText, isMissingLabel, isMissingNumber, pointAt } from '../cells'
import { isNumber, NumberParser } from '../numbers'
import { type Reader, strayWordFault } from './reader'
import { MOST_LABELS, unifySpellings } from './spellings'

/** The codes of the labels that are numbers, in one list for each unit. */
function numbersByUnit(labels: readonly string[]): Map<string, number[]> {
  const parser = new NumberParser()
  const byUnit = new Map<string, number[]>()
  labels.forEach((label, code) => {
    if (Number.isNaN(parser.parse(label))) return
    if (!byUnit.get(parser.unit)?.push(code)) byUnit.set(parser.unit, [code])
  })
  return byUnit
}

/** Reads a column as labels. */
export class TextReader implements Reader {
  /** The labels that `finish` took for another spelling. */
  respelt: readonly string[] = []
  private codes? = new Map<string, number>()
  private readonly labels: string[] = []
  private readonly counts: number[] = []

  /** A `verbatim` column keeps its labels as they are, whatever they look like. */
  constructor(
    readonly name: string,
    readonly values: Float64Array,
    private readonly verbatim: boolean,
    private readonly missing?: readonly string[],
  ) {}

  add(cell: unknown, row: number): void {
    const code = this.codes?.get(cell as string) ?? this.codeOf(cellText(cell))
    this.values[row] = code
    if (code >= 0) this.counts[code]++
  }

  private codeOf(text: string): number {
    const { labels, counts } = this
    const known = this.codes?.get(text)
    if (known !== undefined) return known
    const code = isMissingLabel(text, this.missing) ? Number.NaN : labels.push(text) - 1
    if (code >= 0) counts.push(0)
    this.codes?.set(text, code)
    // Identifiers are slow to look up and never found. Any repeats merge when the labels are sorted.
    if (code === MOST_LABELS && counts.every((count) => count <= 1)) this.codes = undefined
    return code
  }

  finish(values: Float64Array): Column {
    const { name, codes, labels } = this
    if (labels.length === 0) return { name, values }
    if (this.verbatim) return categoricalColumn(name, values, labels)
    const fault = this.findHiddenNumbers(labels)
    const spellings = unifySpellings(labels, this.counts)
    this.respelt = labels.filter((label, i) => label !== spellings[i] && codes?.has(spellings[i]))
    return { ...categoricalColumn(name, values, spellings), ...(fault && { fault }) }
  }

  /** A fault if the labels are measurements, however many of the cells are words like "<0.01". */
  private findHiddenNumbers(labels: readonly string[]): string | undefined {
    const { name, values, counts } = this
    const byUnit = numbersByUnit(labels)
    // In "1 poor", "2 fair" no unit comes twice: those are labels.
    const numbers = [...byUnit].flatMap(([unit, codes]) => (unit && codes.length < 2 ? [] : codes))
    const numberCells = sum(numbers.map((code) => counts[code]))
    if (2 * numbers.length <= labels.length && 2 * numberCells < sum(counts)) return undefined

    const example = (code: number) => ({ text: labels[code], row: values.indexOf(code) })
    const word = labels.findIndex((label) => !isNumber(label) && !isMissingNumber(label))
    if (word >= 0) return strayWordFault(name, example(word))
    const [one, other] = [...byUnit.values()].map(([code]) => code)
    // One kind of number ends up here only if it has the wrong decimal mark.
    if (other === undefined) return strayWordFault(name, example(one))
    return `Column "${name}" mixes units: ${pointAt(example(one))} and ${pointAt(example(other))}. Use one unit, or give the column to --categorical.`
  }
}
