import type { ColumnPatterns } from '@vs/core'

export type DecimalMark = '.' | ','

/** What a file cannot always tell by itself. The `vs` command has a flag of each name. */
export interface ReadOptions {
  /** Of a text file without a byte-order mark. By default UTF-8. */
  readonly encoding?: string
  readonly delimiter?: string
  readonly decimal?: DecimalMark
  /** The line of the column names, counted from 1; 0 if there is none. */
  readonly header?: number
  /** The name of a workbook's sheet, or its position from 1. */
  readonly sheet?: string | number
  /** What stands for a missing cell. In a text column, nothing else but an empty cell then does. */
  readonly missing?: readonly string[]
  /** Columns to read as text, whatever their cells look like. Absent ones are passed over. */
  readonly categorical?: ColumnPatterns
}

/** How to read a file, and how much of it. */
export interface TableOptions extends ReadOptions {
  /** The only columns to read, or a function that picks them from the file's. Sparse ones all stay. */
  readonly columns?: ColumnPatterns | ((names: readonly string[]) => readonly string[])
  /** Features that an svmlight file has even if no line lists them, as a model's predictors. */
  readonly expected?: readonly string[]
}
