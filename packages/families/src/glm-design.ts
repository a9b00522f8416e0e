import type { Derivatives } from '@vs/core'
import {
  crossProduct,
  dot,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  subtractProduct,
  symmetricProduct,
  type Vector,
  type Workspace,
} from '@vs/kernels'

/**
 * A column of ones and the centred predictors, in a Workspace. The parameters are a run of `size`
 * for each of a row's `width` linear predictors.
 */
export class GlmDesign {
  readonly size: number
  readonly centres: number[]
  private readonly x: Matrix
  private readonly weighted: Matrix
  private readonly block: Matrix
  private readonly row: Vector
  private readonly parameters: Vector

  static capacity(rows: number, columns: number): number {
    const size = paddedLength(columns + 1)
    return (2 * size + 1) * paddedLength(rows) + size * (size + 1)
  }

  constructor(
    private readonly space: Workspace,
    columns: readonly Float64Array[],
    readonly rows: number,
    readonly width: number,
    /** Without weights to centre by, the columns stay as they are. */
    centring?: Float64Array,
  ) {
    this.size = columns.length + 1
    this.x = space.matrix(rows, this.size)
    this.weighted = space.matrix(rows, this.size)
    this.block = space.matrix(this.size, this.size)
    this.row = space.vector(rows)
    this.parameters = space.vector(this.size)
    this.row.set(centring ?? [])
    const total = dot(space, this.row, this.x.column(0).fill(1))
    this.centres = columns.map((values, j) => {
      const column = this.x.column(j + 1)
      column.set(values)
      // Taking out one of its values first leaves a constant column exactly 0.
      const origin = centring ? values[0] : 0
      rescale(space, column, origin, 1)
      const mean = dot(space, this.row, column) / total || 0
      rescale(space, column, mean, 1)
      return origin + mean
    })
  }

  /** η = offset + Xβ */
  combine(beta: readonly number[], offset: Float64Array | undefined, eta: Float64Array): void {
    const { rows, size, row, parameters } = this
    for (let k = 0; k < this.width; k++) {
      if (!offset) row.fill(0)
      else row.set(offset.length > rows ? offset.subarray(k * rows, (k + 1) * rows) : offset)
      for (let j = 0; j < size; j++) parameters[j] = -beta[k * size + j]
      subtractProduct(this.space, this.x, size, parameters, row)
      eta.set(row, k * rows)
    }
  }

  /** X′v, for v laid out as η is. */
  correlate(values: Float64Array): number[] {
    const products: number[] = []
    for (let k = 0; k < this.width; k++) {
      this.row.set(values.subarray(k * this.rows, (k + 1) * this.rows))
      for (let j = 0; j < this.size; j++) products.push(dot(this.space, this.x.column(j), this.row))
    }
    return products
  }

  /** X′HX for a diagonal H, at least on and below its diagonal. */
  diagonalInformation({ curvature }: Derivatives): Float64Array[] {
    const { space, size, rows, x, weighted, block } = this
    const information = this.emptyInformation()
    for (let k = 0; k < this.width; k++) {
      this.row.set(curvature.subarray(k * rows, (k + 1) * rows))
      for (let j = 0; j < size; j++) multiply(space, x.column(j), this.row, weighted.column(j))
      symmetricProduct(space, x, weighted, block)
      for (let j = 0; j < size; j++) information[k * size + j].set(block.column(j), k * size)
    }
    return information
  }

  /** The same for an H that is known by its products. */
  fullInformation(times: (direction: Float64Array, out: Float64Array) => void): Float64Array[] {
    const { space, size, rows, width, x, weighted, block } = this
    const information = this.emptyInformation()
    const direction = new Float64Array(rows * width)
    const products = Array.from({ length: size }, () => new Float64Array(rows * width))
    for (let k = 0; k < width; k++) {
      direction.fill(0)
      products.forEach((product, j) => {
        direction.set(x.column(j), k * rows)
        times(direction, product)
      })
      for (let other = 0; other <= k; other++) {
        for (let j = 0; j < size; j++) {
          weighted.column(j).set(products[j].subarray(other * rows, (other + 1) * rows))
        }
        crossProduct(space, x, weighted, block)
        for (let j = 0; j < size; j++) information[k * size + j].set(block.column(j), other * size)
      }
    }
    return information
  }

  private emptyInformation(): Float64Array[] {
    const count = this.size * this.width
    const all = new Float64Array(count * count)
    return Array.from({ length: count }, (_, j) => all.subarray(j * count, (j + 1) * count))
  }
}
