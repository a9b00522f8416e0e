import type { Indices, Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  splitRows(...addressesAndSizes: number[]): number
  pickColumn(...addressesAndSizes: number[]): void
  readDecimals(...addressesAndSizes: number[]): number
  joinCells(...addressesAndSizes: number[]): number
  countFilledLines(text: number, length: number): number
}

/** How cells are written. */
export interface Dialect {
  /** The bytes between two cells. */
  readonly delimiter: Uint8Array
  /** Whether a run of spaces and tabs parts cells too. */
  readonly atGaps: boolean
  /** The byte that marks a quote inside quotes; 0 if quotes mean nothing. */
  readonly escaper: number
}

/** What a cell looks like. In 1.234 and 1,234, which are read as decimals, the mark may part thousands. */
export const Form = {
  noMark: 0,
  point: 1,
  comma: 2,
  pointOrThousands: 3,
  commaOrThousands: 4,
  /** Anything but a plain decimal, and the rare decimal that needs more than 64 bits to round. */
  other: 5,
} as const

const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

/** The kernels read 16 bytes at a time. */
const OVERRUN = 32

/** Of the table in which repeats are looked up. */
const SLOTS = 2048

/** Room for some delimited text, and for the rows and cells found in it. */
export class DelimitedText {
  /** The capacity of a Workspace for so many bytes, each of which may end a cell and a row. */
  static capacityFor = (size: number) => Math.ceil(5.5 * size) + 2 * SLOTS

  readonly text: Uint8Array
  /** For each row and one more: its first cell, the lines before it and its first byte. */
  readonly rows: Indices
  /** For each cell: its first byte and the one past its last, without padding or quotes. Cell 0 is empty. */
  readonly bounds: Indices
  /** The caller's own list of rows: where their cells start and end. */
  readonly starts: Indices
  readonly ends: Indices
  /** The cells for `readDecimals` and `join`. */
  readonly picked: Indices
  /** For each picked cell: its Form and, unless that is `other`, its number. */
  readonly forms: Uint8Array
  readonly numbers: Vector
  private readonly slots: Indices
  private readonly joined: Uint8Array
  private readonly delimiter: Uint8Array
  private readonly powers: Vector
  private readonly kernels: Kernels

  constructor(
    space: Workspace,
    size: number,
    private readonly dialect: Dialect,
  ) {
    const bytes = (length: number) => {
      const { buffer, byteOffset } = space.vector(Math.ceil((length + OVERRUN) / 8))
      return new Uint8Array(buffer, byteOffset, length)
    }
    this.kernels = space.exports as Kernels
    this.powers = space.copy(POWERS_OF_TEN)
    this.delimiter = bytes(dialect.delimiter.length)
    this.delimiter.set(dialect.delimiter)
    this.slots = space.indices(3 * SLOTS)
    this.text = bytes(size)
    this.joined = bytes(size)
    this.forms = bytes(size + 1)
    this.starts = space.indices(size + 4)
    this.ends = space.indices(size + 4)
    this.picked = space.indices(size + 4)
    this.rows = space.indices(3 * (size + 1))
    this.bounds = space.indices(2 * (size + 1))
    this.numbers = space.vector(size + 1)
  }

  /** The lines that are not empty in the first `length` bytes, which must end at a line end. */
  countLines(length: number): number {
    return this.kernels.countFilledLines(this.text.byteOffset, length)
  }

  /**
   * Finds the rows in the first `length` bytes, which must end at a line end. It stops before a
   * row whose quotes are still open there, or that goes on after a closing quote (`isMalformed`).
   */
  split(length: number): { rowCount: number; isMalformed: boolean } {
    const { kernels, text, delimiter, dialect, bounds, rows } = this
    const found = kernels.splitRows(
      ...[text.byteOffset, length, delimiter.byteOffset, delimiter.length],
      ...[Number(dialect.atGaps), dialect.escaper, bounds.byteOffset, rows.byteOffset],
    )
    return { rowCount: found < 0 ? ~found : found, isMalformed: found < 0 }
  }

  /** Picks a column's cells in `count` of the listed rows, and cell 0 where a row is too short. */
  pickColumn(column: number, from: number, count: number): void {
    const [starts, ends] = [this.starts.byteOffset + 4 * from, this.ends.byteOffset + 4 * from]
    this.kernels.pickColumn(starts, ends, count, column, this.picked.byteOffset)
  }

  /** Reads the first `count` picked cells as numbers. Returns a bit for each Form among them. */
  readDecimals(count: number): number {
    const { text, bounds, picked, powers, numbers, forms } = this
    return this.kernels.readDecimals(
      text.byteOffset,
      bounds.byteOffset,
      picked.byteOffset,
      count,
      powers.byteOffset,
      numbers.byteOffset,
      forms.byteOffset,
    )
  }

  /**
   * The first `count` picked cells, unescaped, each ended by a zero byte. Most cells that repeat
   * are written once: `picked` is overwritten with the place of each cell's text.
   */
  join(count: number): Uint8Array {
    const { text, bounds, picked, slots, joined, dialect } = this
    const length = this.kernels.joinCells(
      ...[text.byteOffset, bounds.byteOffset, picked.byteOffset, count, dialect.escaper],
      ...[slots.byteOffset, Math.min(SLOTS, 2 * count), joined.byteOffset],
    )
    return joined.subarray(0, length)
  }
}
