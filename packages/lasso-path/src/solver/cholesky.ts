import {
  dot,
  paddedLength,
  solveBackward,
  solveForward,
  triangleLength,
  type Vector,
  type Workspace,
} from '@vs/kernels'

/**
 * The share by which the diagonal is raised. A singular matrix then has a factor too, and solving
 * with it gives a long step along the null direction, which soon takes some coefficient to zero.
 */
const JITTER = 1e-13

/** A = R′R, for a positive semidefinite A that gains and loses one row and column at a time. */
export class Cholesky {
  size = 0
  /** Where the caller writes A's next column, down to its diagonal, before `append`. */
  readonly next: Vector
  private readonly factor: Vector
  private readonly cosines: Float64Array
  private readonly sines: Float64Array

  static capacity(largest: number): number {
    return paddedLength(triangleLength(largest)) + paddedLength(largest)
  }

  constructor(
    private readonly space: Workspace,
    largest: number,
  ) {
    this.next = space.vector(largest)
    this.factor = space.vector(triangleLength(largest))
    this.cosines = new Float64Array(largest)
    this.sines = new Float64Array(largest)
  }

  append(): void {
    const { space, factor, next, size } = this
    const diagonal = next[size]
    solveForward(space, factor, size, next)
    const pivot = Math.max(0, diagonal - dot(space, next, next, size))
    next[size] = Math.sqrt(pivot + JITTER * diagonal) || 1
    factor.set(next.subarray(0, size + 1), triangleLength(this.size++))
  }

  /** Closes the gap, then rotates away the entry that each later column has below its diagonal. */
  remove(position: number): void {
    const { factor, cosines, sines } = this
    this.size--
    for (let j = position; j < this.size; j++) {
      const to = triangleLength(j)
      const from = triangleLength(j + 1)
      factor.copyWithin(to, from, from + position)
      let carried = factor[from + position]
      for (let i = position; i < j; i++) {
        const below = factor[from + i + 1]
        factor[to + i] = cosines[i] * carried + sines[i] * below
        carried = cosines[i] * below - sines[i] * carried
      }
      const below = factor[from + j + 1]
      const length = Math.sqrt(carried * carried + below * below)
      cosines[j] = carried / length
      sines[j] = below / length
      factor[to + j] = length
    }
  }

  /** What the earlier columns leave of a diagonal entry. The pivots multiply to the determinant. */
  pivot(position: number): number {
    return this.factor[triangleLength(position) + position] ** 2
  }

  /** x = A⁻¹x */
  solve(x: Vector): void {
    solveForward(this.space, this.factor, this.size, x)
    solveBackward(this.space, this.factor, this.size, x)
  }
}
