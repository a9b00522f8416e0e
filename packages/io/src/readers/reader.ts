import type { Column } from '@vs/core'
import { type Example, pointAt } from '../cells'
import type { CellSink } from '../source'

/** Reads one column's cells in one way: as numbers, dates or text. */
export interface Reader extends CellSink {
  readonly name: string
  readonly values: Float64Array
  /** The column, given the values of the rows that were read. */
  finish(values: Float64Array): Column
}

export const strayWordFault = (name: string, word: Example) =>
  `Column "${name}" holds numbers, but also ${pointAt(word)}. Correct it, declare it with --missing, or give the column to --ignore or --categorical.`
