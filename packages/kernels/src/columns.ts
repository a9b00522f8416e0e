import type { Indices, Matrix, Vector } from './matrix'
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

/** Σ coefficient·column over listed columns of a matrix. */
export interface Combination {
  readonly columns: readonly number[]
  readonly coefficients: readonly number[]
}

/** Linear algebra on listed columns of one matrix, without gathering them. */
export class Columns {
  private readonly kernels: Kernels
  private readonly list: Indices
  private readonly coefficients: Vector
  private readonly results: Vector
  private readonly origin: number

  /** The capacity that a Workspace needs for these buffers. */
  static capacity(columns: number, mostProducts: number): number {
    return 2 * columns + mostProducts + 8
  }

  /** @param mostProducts The most entries that one call of `products` may return. */
  constructor(
    space: Workspace,
    private readonly matrix: Matrix,
    mostProducts: number,
  ) {
    this.kernels = space.exports as Kernels
    this.list = space.indices(2 * matrix.columns)
    this.coefficients = space.vector(matrix.columns + 1)
    this.results = space.vector(mostProducts)
    this.origin = matrix.values.byteOffset
  }

  /** out = the combination, or its residual if a `target` column is given. */
  combine(combination: Combination, out: Vector, target = -1): void {
    this.addSquares(0, combination, out, target)
  }

  /** out += scale·(the combination, or its residual if a `target` column is given)². */
  addSquares(scale: number, combination: Combination, out: Vector, target = -1): void {
    const { list, coefficients } = this
    let count = this.writeList(combination.columns, 0)
    const sign = target < 0 ? 1 : -1
    for (let j = 0; j < count; j++) coefficients[j] = sign * combination.coefficients[j]
    if (target >= 0) {
      list[count] = this.address(target)
      coefficients[count++] = 1
    }
    const { stride } = this.matrix
    this.kernels.combine(
      list.byteOffset,
      coefficients.byteOffset,
      count,
      stride,
      scale,
      out.byteOffset,
    )
  }

  /**
   * Σ w·left_i·right_j at `i * right.length + j`; without `right`, the weighted Gram matrix.
   * The next call overwrites the result.
   */
  products(weights: Vector, left: readonly number[], right = left): Float64Array {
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
      this.matrix.stride,
      this.results.byteOffset,
    )
    return this.results
  }

  private address(column: number): number {
    return this.origin + 8 * column * this.matrix.stride
  }

  private writeList(columns: readonly number[], start: number): number {
    for (let j = 0; j < columns.length; j++) this.list[start + j] = this.address(columns[j])
    return columns.length
  }
}
