import { type ColumnPatterns, checkChoice, checkNumber, InputError } from '@vs/core'

export type DecimalMark = '.' | ','

/** What a file cannot always tell by itself. The `vs` command has a flag of each name. */
export interface ReadOptions {
  /** Of a text file without a byte-order mark. By default UTF-8. */
  readonly encoding?: string
  /** Also one of the words tab, space, comma and semicolon. */
  readonly delimiter?: string
  readonly decimal?: DecimalMark | 'point' | 'comma'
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
  /** Columns that the table should have. They settle which way round a JSON table is. */
  readonly expected?: readonly string[]
}

const DELIMITERS = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
  ['comma', ','],
  ['semicolon', ';'],
])

export const delimiterOf = ({ delimiter }: ReadOptions) =>
  DELIMITERS.get(delimiter ?? '') ?? delimiter

export const markOf = ({ decimal }: ReadOptions): DecimalMark | undefined =>
  decimal === 'point' ? '.' : decimal === 'comma' ? ',' : decimal

export function checkOptions({ decimal, header, delimiter }: ReadOptions): void {
  if (decimal !== undefined) checkChoice('decimal', decimal, ['point', 'comma', '.', ','])
  if (header !== undefined) checkNumber('header', header, { integer: true, min: 0 })
  if (delimiter !== undefined && !/^[^"\r\n]{1,100}$/.test(delimiter)) {
    throw new InputError('delimiter cannot be empty, a quote or a line end.')
  }
}
