import type { Groups } from '@vs/core'

/** One value for each input row, null where a row was left out. */
export function aligned<Value>(
  rowCount: number,
  rows: ArrayLike<number>,
  values: ArrayLike<Value>,
) {
  // An array that has ever held a null boxes each of its numbers.
  const all: (Value | null)[] =
    rows.length === rowCount ? Array.from(values) : new Array(rowCount).fill(null)
  for (let index = 0; index < rows.length; index++) all[rows[index]] = values[index]
  return all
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
