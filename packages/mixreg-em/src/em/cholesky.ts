import { inner, range, zeros } from '../numbers'

/** A pivot below this share of its diagonal entry is rounding error. */
const COLLINEAR = 1e-11

/** A square matrix, row by row. */
export interface Square {
  readonly entries: ArrayLike<number>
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

/**
 * A = LL′ for some rows and columns of a symmetric matrix. A column that the earlier ones explain
 * is skipped, so that solutions are zero there. It is small enough for the EM loop, where
 * ml-matrix's costs more than the rest of an iteration.
 */
export class Cholesky {
  readonly size: number
  /** L, row by row, with the reciprocals of its diagonal; 0 marks a skipped column. */
  private readonly factor: number[]

  constructor(
    { entries, size: stride }: Square,
    positions: readonly number[] = range(stride),
    leastPivots?: readonly number[],
  ) {
    const size = positions.length
    const factor = zeros(size * size)
    for (let i = 0; i < size; i++) {
      const diagonal = entries[positions[i] * (stride + 1)]
      let pivot = diagonal
      for (let j = 0; j < i; j++) {
        let value = entries[positions[i] * stride + positions[j]]
        for (let l = 0; l < j; l++) value -= factor[i * size + l] * factor[j * size + l]
        value *= factor[j * size + j]
        factor[i * size + j] = value
        pivot -= value * value
      }
      const isKept = pivot > COLLINEAR * diagonal && pivot > (leastPivots ? leastPivots[i] : 0)
      factor[i * size + i] = isKept ? 1 / Math.sqrt(pivot) : 0
    }
    this.size = size
    this.factor = factor
  }

  /** Overwrites b, which is zero before `first`, with L⁻¹b. */
  forward(b: number[], first = 0): number[] {
    const { size, factor } = this
    for (let i = first; i < size; i++) {
      let value = b[i]
      for (let j = first; j < i; j++) value -= factor[i * size + j] * b[j]
      b[i] = value * factor[i * size + i]
    }
    return b
  }

  /** Overwrites b with L′⁻¹b. */
  backward(b: number[]): number[] {
    const { size, factor } = this
    for (let i = size - 1; i >= 0; i--) {
      const value = b[i] * factor[i * size + i]
      b[i] = value
      for (let j = 0; j < i; j++) b[j] -= factor[i * size + j] * value
    }
    return b
  }

  /** Overwrites b with A⁻¹b. */
  solve(b: number[]): number[] {
    return this.backward(this.forward(b))
  }

  /** One column of L. */
  column(position: number): number[] {
    const { size, factor } = this
    const entry = (i: number) => factor[i * size + position]
    return range(size).map((i) => (i === position && entry(i) !== 0 ? 1 / entry(i) : entry(i)))
  }

  /** One column of L⁻¹. */
  inverseColumn(position: number): number[] {
    const unit = zeros(this.size)
    unit[position] = 1
    return this.forward(unit, position)
  }

  /** The diagonal of A⁻¹. */
  inverseDiagonal(): number[] {
    return range(this.size).map((position) => {
      const column = this.inverseColumn(position)
      return inner(column, column)
    })
  }

  isSkipped(position: number): boolean {
    return this.factor[position * (this.size + 1)] === 0
  }

  logDeterminant(): number {
    let total = 0
    for (let i = 0; i < this.size; i++) total -= 2 * Math.log(this.factor[i * (this.size + 1)] || 1)
    return total
  }
}
