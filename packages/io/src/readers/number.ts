import type { Column } from '@vs/core'
import { Form } from '@vs/kernels'
import { cellText, type Example, isMissingLabel, isMissingNumber, pointAt } from '../cells'
import { isNumber, NumberParser } from '../numbers'
import type { ReadOptions } from '../options'
import { type Reader, strayWordFault } from './reader'

const INFINITE = /^[-+−]?(inf(inity)?|∞)$/i
const NOTHING = /^(none|nil)$/i
/** Amounts of so few sizes are doses, among which "None" is as likely a dose as a missing cell. */
const MOST_DOSES = 10

/** What the readers of a file share, so that a wide table's thousands of them stay small. */
export function numberRules({ decimal, missing = [] }: ReadOptions) {
  const parser = new NumberParser(decimal)
  return { parser, missing, missingNumbers: missing.map((text) => parser.parsePlain(text)) }
}

/** Reads a column as numbers, and keeps the evidence against doing so. */
export class NumberReader implements Reader {
  /** The first cell for each Form of number. */
  readonly marks: (Example | undefined)[] = []
  /** The first cell with each of up to two units, such as kg or %. */
  readonly units: (Example & { unit: string })[] = []
  firstWord?: Example
  /** One bit for each Form that has been seen, and whose mark is a decimal one. */
  private trusted = 0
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
    const { parser } = this.rules
    const isText = typeof cell === 'string'
    const value = isText ? parser.parsePlain(cell) : typeof cell === 'number' ? cell : Number.NaN
    if (!Number.isFinite(value)) this.values[row] = this.readUnusual(cellText(cell), row)
    else {
      const form = isText ? parser.form : Form.noMark
      if (this.store(value, row) && !this.trusts(form))
        this.meet(form, { text: cellText(cell), row })
    }
  }

  addNumber(value: number, form: number, row: number): boolean {
    if (!this.trusts(form)) return false
    this.store(value, row)
    return true
  }

  private trusts(form: number): boolean {
    return (this.trusted & (1 << form)) !== 0
  }

  /** Says whether the number is one, and no code for a missing cell. */
  private store(value: number, row: number): boolean {
    const { missingNumbers } = this.rules
    const isCode = missingNumbers.length > 0 && missingNumbers.includes(value)
    this.values[row] = isCode ? Number.NaN : value
    if (!isCode) this.numberCount++
    return !isCode
  }

  private meet(form: number, cell: Example): void {
    const { mark } = this.rules.parser
    const thousands = mark === '.' ? Form.commaOrThousands : Form.pointOrThousands
    if (!mark || form !== thousands) this.trusted |= 1 << form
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
    if (isMissingLabel(text) || missing.includes(text)) return Number.NaN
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
