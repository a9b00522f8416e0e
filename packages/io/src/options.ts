export interface ReadOptions {
  /** Of a text file without a byte-order mark. By default UTF-8. */
  readonly encoding?: string
  /** Columns to read as text, whatever their cells look like. */
  readonly categorical?: readonly string[]
}
