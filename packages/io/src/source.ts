import type { Warning } from '@vs/core'

/** Cells as a format's library gives them: text, numbers, booleans, dates or null. */
export type Row = readonly unknown[]

export interface CellSink {
  add(cell: unknown, row: number): void
}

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
  /** At least the number of rows. */
  readonly capacity: number
  /** Some rows, from which to guess the text columns. A wrong guess costs only time. */
  readonly sample: readonly Row[]
  readonly delimiter?: string
  readonly warnings: readonly Warning[]
  /** Gives the cells of the first `rowLimit` rows to the sinks of their columns. */
  scan(sinks: readonly (CellSink | undefined)[], rowLimit: number): Scan | Promise<Scan>
}

export const SAMPLE_ROWS = 20
