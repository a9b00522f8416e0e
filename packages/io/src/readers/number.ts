import type { Column } from '@vs/core'
import { Form } from '@vs/kernels'
import { cellText, type Example, isMissingLabel, isMissingNumber, pointAt } from '../cells'
import { isNumber, NumberParser } from '../numbers'
import { markOf, type ReadOptions } from '../options'
import type { Decimals } from '../source'
import { type Reader, strayWordFault } from './reader'

const INFINITE = /^[-+−]?(inf(inity)?|∞)$/i
const NOTHING = /^(none|nil)$/i
/** Amounts of so few sizes are doses, among which "None" is as likely a dose as a missing cell. */
const MOST_DOSES = 10

/** What the readers of a file share, so that a wide table's thousands of them stay small. */
export function numberRules(options: ReadOptions) {
  const { missing = [] } = options
  const decimal = markOf(options)
  const parser = new NumberParser(decimal)
  const missingNumbers = missing.map((text) => parser.parsePlain(text)).filter(Number.isFinite)
  const otherMark =
    decimal === '.' ? [Form.comma, Form.commaOrThousands] : [Form.point, Form.pointOrThousands]
  /** A bit for each Form whose cells are not decimals, and must be read from their text. */
  const textForms = [Form.other, ...(decimal ? otherMark : [])].reduce<number>(
    (bits, form) => bits | (1 << form),
    0,
  )
  return { parser, missing, missingNumbers, textForms }
}

/** Reads a column as numbers, and keeps the evidence against doing so. With no room for values, only the evidence. */
export class NumberReader implements Reader {
  /** The first cell for each Form of number. */
  readonly marks: (Example | undefined)[] = []
  /** The first cell with each of up to two units, such as kg or %. */
  readonly units: (Example & { unit: string })[] = []
  firstWord?: Example
  /** One bit for each Form that a plain number has had. */
  private met = 0
  private lastMissing = ''
  private numberCount = 0
  private wordCount = 0
  private firstPlain?: Example
  private firstInfinite?: Example
  private firstNothing?: Example
  /** Whether a cell such as "None" was taken as missing. */
  private tookWordAsMissing = false

  constructor(
    readonly name: string,
    readonly values: Float64Array,
    readonly rules: ReturnType<typeof numberRules>,
  ) {}

  add(cell: unknown, row: number): void {
    if (cell === this.lastMissing) {
      this.values[row] = Number.NaN
      return
    }
    const { parser } = this.rules
    const isText = typeof cell === 'string'
    const value = isText ? parser.parsePlain(cell) : typeof cell === 'number' ? cell : Number.NaN
    if (!Number.isFinite(value)) this.values[row] = this.readUnusual(cellText(cell), row)
    else {
      const form = isText ? parser.form : Form.noMark
      const isCode = this.rules.missingNumbers.includes(value)
      this.values[row] = isCode ? Number.NaN : value
      if (isCode) return
      this.numberCount++
      if (!(this.met & (1 << form))) this.meet(form, { text: cellText(cell), row })
    }
  }

  addDecimals(decimals: Decimals, firstRow: number): void {
    const { count, numbers, forms, seen } = decimals
    const { missingNumbers, textForms } = this.rules
    const hasCodes = missingNumbers.length > 0
    let plainCount = count
    if (hasCodes || seen & (textForms | ~this.met)) {
      for (let i = 0; i < count; i++) {
        const bit = 1 << forms[i]
        if (bit & textForms) {
          decimals.defer(i)
          plainCount--
        } else if (hasCodes && missingNumbers.includes(numbers[i])) {
          numbers[i] = Number.NaN
          plainCount--
        } else if (bit & ~this.met) {
          this.meet(forms[i], { text: decimals.textOf(i), row: firstRow + i })
        }
      }
    }
    this.numberCount += plainCount
    if (this.values.length > 0) this.values.set(numbers.subarray(0, count), firstRow)
  }

  private meet(form: number, cell: Example): void {
    this.met |= 1 << form
    this.remember(cell, form, '')
  }

  private remember(cell: Example, form: number, unit: string): void {
    const { marks, units } = this
    marks[form] ??= cell
    if (unit === '') this.firstPlain ??= cell
    else if (units.length < 2 && units[0]?.unit !== unit) units.push({ ...cell, unit })
  }

  private readUnusual(text: string, row: number): number {
    const { parser, missing } = this.rules
    if (isMissingLabel(text) || missing.includes(text)) {
      this.lastMissing = text
      return Number.NaN
    }
    const value = parser.parse(text)
    if (Number.isFinite(value)) {
      this.remember({ text, row }, parser.form, parser.unit)
      this.numberCount++
      return value
    }
    if (NOTHING.test(text)) this.firstNothing ??= { text, row }
    if (isMissingNumber(text)) this.tookWordAsMissing = true
    else if (INFINITE.test(text) || !Number.isNaN(value)) this.firstInfinite ??= { text, row }
    else {
      // A number with the wrong decimal mark is a fault, but no sign of a text column.
      if (!isNumber(text)) this.wordCount++
      this.firstWord ??= { text, row }
    }
    return Number.NaN
  }

  /** Whether the column deserves a second reading, as text. */
  get mayBeText(): boolean {
    const onlyWords = this.numberCount === 0 && this.tookWordAsMissing
    return onlyWords || this.wordCount > this.numberCount || this.units.length > 1
  }

  private get fault(): string | undefined {
    const { name, firstWord, firstInfinite, firstNothing, firstPlain } = this
    if (firstWord) return strayWordFault(name, firstWord)
    if (firstInfinite) {
      return `Column "${name}" holds ${pointAt(firstInfinite)}, which is not finite. Correct it, or declare it with --missing.`
    }
    const [withUnit] = this.units
    if (withUnit && firstNothing && new Set(this.values).size <= MOST_DOSES) {
      return `Column "${name}" holds ${pointAt(firstNothing)}, which among a few amounts may mean zero or missing. Write 0${withUnit.unit}, declare it with --missing, or give the column to --categorical.`
    }
    if (!withUnit || !firstPlain) return undefined
    return `Column "${name}" has numbers with a unit (${pointAt(withUnit)}) and without (${pointAt(firstPlain)}). Write them all one way.`
  }

  finish(values: Float64Array): Column {
    const { name, fault } = this
    return { name, values, ...(fault && { fault }) }
  }
}
