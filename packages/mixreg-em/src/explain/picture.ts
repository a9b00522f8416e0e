import { inner, range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { clamp, zeros } from '../numbers'
import type { Fit } from '../search/fit'

const BINS = 20

/** A fit and the rows as the plots see them. */
export interface Picture {
  readonly frame: Frame
  readonly fit: Fit
  /** For each group, the rows to draw. */
  readonly members: readonly (readonly number[])[]
}

export const groupName = (k: number) => `group ${k + 1}`

export function fitted({ frame, fit }: Picture, k: number, m: number, row: number): number {
  const { columns, coefficients } = fit.components[k].regressions[m]
  return inner(
    coefficients,
    columns.map((column) => frame.matrix.column(column)[row]),
  )
}

export function residual(picture: Picture, k: number, m: number, row: number): number {
  const { frame } = picture
  return frame.matrix.column(frame.responseColumn(m))[row] - fitted(picture, k, m, row)
}

/** One histogram for each group, of each row's value, between two ends. */
export function histogramsOf(
  labels: Int32Array,
  groups: number,
  valueAt: (row: number) => number,
  [low, high]: number[],
) {
  const x = range(BINS + 1).map((bin) => low + ((high - low) * bin) / BINS)
  const counts = range(groups).map(() => zeros(BINS))
  for (const [row, k] of labels.entries()) {
    counts[k][clamp(Math.floor(((valueAt(row) - low) / (high - low)) * BINS), 0, BINS - 1)]++
  }
  return counts.map((y, k) => ({ name: groupName(k), x, y }))
}
