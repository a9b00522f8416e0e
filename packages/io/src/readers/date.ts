import type { Column } from '@vs/core'
import { cellText, type Example, isMissingNumber, pointAt } from '../cells'
import { parseDate } from '../dates'
import type { Reader } from './reader'

/** Reads a column as dates in the first of some layouts, and drops those that a cell rules out. */
export class DateReader implements Reader {
  /** The layouts that fit every cell so far. */
  fitting: readonly RegExp[]
  /** The first cell that two layouts read differently. */
  private doubtful?: Example

  constructor(
    readonly name: string,
    readonly values: Float64Array,
    private readonly layouts: readonly RegExp[],
    private readonly missing: readonly string[] = [],
  ) {
    this.fitting = layouts
  }

  add(cell: unknown, row: number): void {
    if (this.fitting.length === 0) return
    if (this.fitting.length === 1 && typeof cell === 'string') {
      this.values[row] = parseDate(cell, this.fitting[0])
      if (!Number.isNaN(this.values[row])) return
    }
    const text = cellText(cell)
    const days = this.fitting.map((layout) => parseDate(text, layout))
    this.values[row] = days[0]
    if (!days.some(Number.isNaN)) {
      if (days.at(-1) !== days[0]) this.doubtful ??= { text, row }
    } else if (!isMissingNumber(text) && !this.missing.includes(text)) {
      this.fitting = this.fitting.filter((_, i) => !Number.isNaN(days[i]))
    }
  }

  /** Whether the layout in which the values were read has held. */
  get isRight(): boolean {
    return this.fitting[0] === this.layouts[0]
  }

  finish(values: Float64Array): Column {
    const { name, doubtful, fitting } = this
    if (!doubtful || fitting.length === 1) return { name, values, isDate: true }
    const fault = `Column "${name}" holds dates such as ${pointAt(doubtful)}, in which the day or the month may come first. Write them as 2024-01-31.`
    return { name, values, isDate: true, fault }
  }
}
