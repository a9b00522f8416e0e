import { Cholesky, range } from '@vs/core/numeric'
import { zeros } from '../numbers'

/** A pivot below this share of its diagonal entry is rounding error. */
export const COLLINEAR = 1e-11

/** A square matrix, row by row. */
export interface Square<Entries = ArrayLike<number>> {
  readonly entries: Entries
  readonly size: number
}

export function squareOf(size: number, entry: (i: number, j: number) => number): Square {
  const entries = zeros(size * size)
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      entries[i * size + j] = entry(i, j)
      entries[j * size + i] = entries[i * size + j]
    }
  }
  return { entries, size }
}

/** Factors some rows and columns, skipping any that the earlier ones explain. */
export function choleskyOf(
  { entries, size }: Square,
  positions: readonly number[] = range(size),
  leastPivots?: readonly number[],
): Cholesky {
  const factor = new Cholesky()
  const row: number[] = []
  for (let i = 0; i < positions.length; i++) {
    for (let j = 0; j < i; j++) row[j] = entries[positions[i] * size + positions[j]]
    const diagonal = entries[positions[i] * (size + 1)]
    const pivot = diagonal - factor.energy(row)
    const isKept = pivot > COLLINEAR * diagonal && pivot > (leastPivots ? leastPivots[i] : 0)
    factor.append(row, isKept ? pivot : 0)
  }
  return factor
}
