import type { Groups } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'

/** One value for each input row, null where a row was left out. */
export function aligned<Value>(
  rowCount: number,
  rows: ArrayLike<number>,
  values: ArrayLike<Value>,
) {
  const all = new Array<Value | null>(rowCount).fill(null)
  for (let index = 0; index < rows.length; index++) all[rows[index]] = values[index]
  return all
}

/** τ for each group, from the Frame's last E-step. */
export function sharesOf(frame: Frame, groups: number): Float64Array[] {
  const { weights } = frame.study
  return range(groups).map((k) =>
    frame.memberships.column(k).map((share, row) => share / weights[row]),
  )
}

/** Each row's likeliest group, from 0. */
export function likeliest(shares: readonly ArrayLike<number>[]): Int32Array {
  const labels = new Int32Array(shares[0].length)
  for (let k = 1; k < shares.length; k++) {
    for (let row = 0; row < labels.length; row++) {
      if (shares[k][row] > shares[labels[row]][row]) labels[row] = k
    }
  }
  return labels
}

export function groupsOf(
  rowCount: number,
  rows: ArrayLike<number>,
  shares: readonly ArrayLike<number>[],
): Groups {
  const labels = likeliest(shares).map((k) => k + 1)
  return {
    labels: aligned(rowCount, rows, labels),
    memberships: shares.map((each) => aligned(rowCount, rows, each)),
  }
}
