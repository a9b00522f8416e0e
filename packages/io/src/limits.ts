import { InputError } from '@vs/core'
import { countOf, formatCount } from '@vs/core/text'

const MEGABYTE = 1e6

export const LIMITS = {
  /** By format. Text must fit in one JavaScript string; JSON and xlsx swell when parsed. */
  bytes: {
    csv: 530 * MEGABYTE,
    json: 250 * MEGABYTE,
    xlsx: 50 * MEGABYTE,
    parquet: 2000 * MEGABYTE,
  },
  /** 2 GB of doubles: half of the kernels' memory. */
  cells: 250_000_000,
  /** The most that a Map of labels can hold, rounded down. */
  rows: 16_000_000,
  columns: 1_000_000,
} as const

export type Format = keyof typeof LIMITS.bytes

export function checkBytes(format: Format, size: number): void {
  const limit = LIMITS.bytes[format]
  if (size <= limit) return
  const advice = format === 'parquet' ? '' : ', or save it as Parquet'
  throw new InputError(
    `The file is larger than ${limit / MEGABYTE} MB, the limit for ${format}. Keep only the rows and columns you need${advice}.`,
  )
}

export function checkShape(rows: number, columns: number): void {
  const sizes = { rows, columns, cells: rows * columns }
  for (const unit of ['rows', 'columns', 'cells'] as const) {
    if (sizes[unit] <= LIMITS[unit]) continue
    throw new InputError(
      `The table has ${countOf(sizes[unit], unit, unit)}; the limit is ${formatCount(LIMITS[unit])}.`,
    )
  }
}
