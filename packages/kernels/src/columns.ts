import { type Indices, paddedLength, type Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  combine(
    list: number,
    coefficients: number,
    count: number,
    rows: number,
    scale: number,
    out: number,
  ): void
  weightedProducts(
    weights: number,
    left: number,
    leftCount: number,
    right: number,
    rightCount: number,
    rows: number,
    out: number,
  ): void
}

/** Linear algebra on lists of vectors of one length, without gathering them in a matrix. */
export class Columns {
  private readonly kernels: Kernels
  private readonly list: Indices
  private readonly coefficients: Vector
  private readonly results: Vector

  /** The capacity that a Workspace needs for these buffers. */
  static capacity(longestList: number, mostProducts: number): number {
    return 2 * longestList + mostProducts + 8
  }

  /** @param mostProducts The most entries that one call of `products` may return. */
  constructor(space: Workspace, longestList: number, mostProducts: number) {
    this.kernels = space.exports as Kernels
    this.list = space.indices(2 * longestList)
    this.coefficients = space.vector(longestList + 1)
    this.results = space.vector(mostProducts)
  }

  /** out = Σ coefficient·column, or its residual if a `target` is given. */
  combine(
    columns: readonly Vector[],
    coefficients: ArrayLike<number>,
    out: Vector,
    target?: Vector,
  ): void {
    this.addSquares(0, columns, coefficients, out, target)
  }

  /** out += scale·(Σ coefficient·column, or its residual if a `target` is given)². */
  addSquares(
    scale: number,
    columns: readonly Vector[],
    coefficients: ArrayLike<number>,
    out: Vector,
    target?: Vector,
  ): void {
    const { list, coefficients: own } = this
    let count = this.writeList(columns, 0)
    const sign = target ? -1 : 1
    for (let j = 0; j < count; j++) own[j] = sign * coefficients[j]
    if (target) {
      list[count] = target.byteOffset
      own[count++] = 1
    }
    this.kernels.combine(
      list.byteOffset,
      own.byteOffset,
      count,
      paddedLength(out.length),
      scale,
      out.byteOffset,
    )
  }

  /**
   * Σ w·left_i·right_j at `i * right.length + j`; without `right`, the weighted Gram matrix.
   * The next call overwrites the result.
   */
  products(weights: Vector, left: readonly Vector[], right = left): Float64Array {
    if (left.length * right.length > this.results.length) {
      throw new RangeError(`No room for ${left.length} × ${right.length} products.`)
    }
    const start = this.list.byteOffset
    this.writeList(left, 0)
    if (right !== left) this.writeList(right, left.length)
    this.kernels.weightedProducts(
      weights.byteOffset,
      start,
      left.length,
      right === left ? start : start + 4 * left.length,
      right.length,
      paddedLength(weights.length),
      this.results.byteOffset,
    )
    return this.results
  }

  private writeList(columns: readonly Vector[], start: number): number {
    for (let j = 0; j < columns.length; j++) this.list[start + j] = columns[j].byteOffset
    return columns.length
  }
}
