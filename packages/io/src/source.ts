import type { Warning } from '@vs/core'

/** Cells as a format's library gives them: text, numbers, booleans, dates or null. */
export type Row = readonly unknown[]

/** A run of a column's cells, of which the plain decimals are already read. */
export interface Decimals {
  readonly count: number
  readonly numbers: Float64Array
  readonly forms: Uint8Array
  /** A bit for each of the `forms`. */
  readonly seen: number
  textOf(i: number): string
  /** Asks that a cell be given to `add` afterwards, as text. */
  defer(i: number): void
}

export interface CellSink {
  add(cell: unknown, row: number): void
  addDecimals?(decimals: Decimals, firstRow: number): void
}

/** One for each column that is to be read. */
export type Sinks = readonly (CellSink | undefined)[]

export interface Scan {
  readonly rowCount: number
  /** The rows at the end, where people put totals and notes. */
  readonly lastRows?: readonly Row[]
  /** Why a row does not fit the header; harmless if that row proves to be a note. */
  readonly misfit?: string
}

/** A table in any format, its cells not yet understood. */
export interface Source {
  /** As written: maybe empty or repeated. */
  readonly names: readonly string[]
  /** Some rows, from which to guess the text columns. A wrong guess costs only time. */
  readonly sample: readonly Row[]
  readonly delimiter?: string
  /** The names of the columns that the file declares to hold labels. */
  readonly labelColumns?: readonly string[]
  readonly warnings: readonly Warning[]
  /** What stands in a cell that could not be read, and how to put that right. */
  readonly mark?: { readonly text: string; readonly advice: string }
  /** At least the number of rows. The count may stop once it is past `most`. */
  countRows(most: number): number | Promise<number>
  /**
   * Gives the cells of the first `rowLimit` rows to the sinks of their columns. A format that has
   * empty rows adds to `places` each row's place among all.
   */
  scan(sinks: Sinks, rowLimit: number, places?: number[]): Scan | Promise<Scan>
  /** Visits runs of rows, each as a Source that lasts for the visit, while `visit` returns true. */
  forEachPart?(visit: (part: Source) => Promise<boolean>): Promise<void>
}

export const SAMPLE_ROWS = 20
