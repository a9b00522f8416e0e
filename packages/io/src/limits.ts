import { InputError } from '@vs/core'
import { formatCount } from '@vs/core/text'
import { type Bytes, firstBytes } from './bytes'

const MEGABYTE = 1e6

export const LIMITS = {
  /** Of what is held in memory whole. Delimited text is read in pieces. */
  bytes: {
    json: 250 * MEGABYTE,
    xlsx: 50 * MEGABYTE,
    sheet: 500 * MEGABYTE,
    parquet: 2000 * MEGABYTE,
  },
  /** Far above a line of the widest table allowed, and far below one that would fill the memory. */
  rowBytes: 50 * MEGABYTE,
  /** In the columns that are kept. 2 GB of doubles: half of the kernels' memory. */
  cells: 250_000_000,
  /** The most that a Map of labels can hold, rounded down. */
  rows: 16_000_000,
  columns: 1_000_000,
  sparseColumns: 16_000_000,
} as const

type Held = keyof typeof LIMITS.bytes

export function checkBytes(kind: Held, size: number): void {
  if (size <= LIMITS.bytes[kind]) return
  const what = kind === 'sheet' ? 'A sheet, unzipped,' : 'The file'
  throw new InputError(
    `${what} is larger than ${LIMITS.bytes[kind] / MEGABYTE} MB, the limit for ${kind === 'sheet' ? 'xlsx' : kind}. Save the table as CSV, which may have any size.`,
  )
}

/** All the bytes of a file, which is refused as soon as it is known to pass the limit. */
export async function allBytes(kind: Held, bytes: Bytes): Promise<Uint8Array<ArrayBuffer>> {
  checkBytes(kind, bytes.size ?? 0)
  const all = await firstBytes(bytes, LIMITS.bytes[kind] + 1)
  checkBytes(kind, all.length)
  return all
}

export function checkCount(count: number, most: number, unit: string, advice = ''): void {
  if (count <= most) return
  throw new InputError(
    `The table has too many ${unit}: the limit is ${formatCount(most)}.${advice}`,
  )
}

export const mostRows = (columns: number) => Math.min(LIMITS.rows, LIMITS.cells / columns)

export function checkShape(rows: number, columns: number): void {
  checkCount(rows, LIMITS.rows, 'rows')
  checkCount(columns, LIMITS.columns, 'columns')
  const advice = ' Only the columns in use count: name fewer with --predictors.'
  checkCount(rows * columns, LIMITS.cells, 'cells', advice)
}
