import type { Column } from '@vs/core'
import { cellText, type Example, isMissingLabel, isMissingNumber, pointAt } from './cells'
import { NumberParser } from './numbers'
import type { ReadOptions } from './options'
import type { CellSink } from './source'

const INFINITE = /^[-+−]?(inf(inity)?|∞)$/i

export const strayWordFault = (name: string, word: Example) =>
  `Column "${name}" holds numbers, but also ${pointAt(word)}. Correct it, declare it with --missing, or give the column to --ignore or --categorical.`

/** Reads a column as numbers, and keeps the evidence against doing so. */
export class NumberReader implements CellSink {
  /** The first cell for each thing that a number `Shows`. */
  readonly marks: (Example | undefined)[] = [undefined, undefined, undefined, undefined, undefined]
  /** The first cell with each of up to two units, such as kg or %. */
  readonly units = new Map<string, Example>()
  private readonly parser: NumberParser
  private readonly missingTexts: readonly string[]
  private readonly missingNumbers: readonly number[]
  private numberCount = 0
  private wordCount = 0
  private firstWord?: Example
  private firstPlain?: Example
  private firstInfinite?: Example
  /** Whether a cell such as "None" was taken as missing. */
  private tookWordAsMissing = false

  constructor(
    readonly name: string,
    readonly values: Float64Array,
    { decimal, missing = [] }: ReadOptions,
  ) {
    this.parser = new NumberParser(decimal)
    this.missingTexts = missing
    this.missingNumbers = missing.map((text) => this.parser.parsePlain(text))
  }

  add(cell: unknown, row: number): void {
    const isText = typeof cell === 'string'
    const value = isText
      ? this.parser.parsePlain(cell)
      : typeof cell === 'number'
        ? cell
        : Number.NaN
    if (!Number.isFinite(value)) {
      this.values[row] = this.readUnusual(cellText(cell), row)
    } else if (this.missingNumbers.length > 0 && this.missingNumbers.includes(value)) {
      this.values[row] = Number.NaN
    } else {
      this.values[row] = value
      this.numberCount++
      this.firstPlain ??= { text: cellText(cell), row }
      if (isText) this.marks[this.parser.shows] ??= { text: cellText(cell), row }
    }
  }

  private readUnusual(text: string, row: number): number {
    if (isMissingLabel(text) || this.missingTexts.includes(text)) return Number.NaN
    const value = this.parser.parse(text)
    if (Number.isFinite(value)) {
      const { shows, unit } = this.parser
      this.numberCount++
      this.marks[shows] ??= { text, row }
      if (unit === '') this.firstPlain ??= { text, row }
      else if (this.units.size < 2 && !this.units.has(unit)) this.units.set(unit, { text, row })
      return value
    }
    if (isMissingNumber(text)) this.tookWordAsMissing = true
    else if (INFINITE.test(text) || !Number.isNaN(value)) this.firstInfinite ??= { text, row }
    else {
      this.wordCount++
      this.firstWord ??= { text, row }
    }
    return Number.NaN
  }

  /** Whether the column deserves a second reading, as text. */
  get mayBeText(): boolean {
    const onlyWords = this.numberCount === 0 && this.tookWordAsMissing
    return onlyWords || this.wordCount > this.numberCount || this.units.size > 1
  }

  private get fault(): string | undefined {
    const { name, firstWord, firstInfinite, firstPlain } = this
    if (firstWord) return strayWordFault(name, firstWord)
    if (firstInfinite) {
      return `Column "${name}" holds ${pointAt(firstInfinite)}, which is not finite. Correct it, or declare it with --missing.`
    }
    const [withUnit] = this.units.values()
    if (!withUnit || !firstPlain) return undefined
    return `Column "${name}" has numbers with a unit (${pointAt(withUnit)}) and without (${pointAt(firstPlain)}). Write them all one way.`
  }

  finish(rowCount: number): Column {
    const { name, values, fault } = this
    const rows = rowCount < values.length ? values.slice(0, rowCount) : values
    return { name, values: rows, ...(fault && { fault }) }
  }
}
