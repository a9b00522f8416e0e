import type { Observations } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import {
  axpy,
  dot,
  factorRidge,
  type Matrix,
  multiply,
  sliceOf,
  subtractProduct,
  symmetricProduct,
  type Vector,
  type Workspace,
} from '@vs/kernels'

/** The weighted Gram matrix is summed over panels of so many rows, to spare a copy of the design. */
export const PANEL = 2000

type Weighted = Pick<Observations, 'weights'>

/** A column of ones and some others, with the linear algebra of a ridge on them. */
export class RidgeDesign {
  readonly x: Matrix
  private readonly gram: Matrix
  private readonly row: Vector
  /** The Gram matrix under the weights of the first Gaussian fit, which is on all the rows. */
  private readonly whole: Vector
  private first?: Weighted
  private latest?: Weighted

  constructor(
    readonly space: Workspace,
    rows: number,
    columns: readonly Float64Array[],
  ) {
    this.x = space.matrix(rows, columns.length + 1)
    this.gram = space.matrix(columns.length + 1, columns.length + 1)
    this.whole = space.vector(this.gram.values.length)
    this.row = space.vector(rows)
    this.x.column(0).fill(1)
    for (const [j, values] of columns.entries()) this.x.column(j + 1).set(values)
  }

  /** out = offset + Xβ */
  combine(beta: Vector, offset: Float64Array | undefined, out: Float64Array): void {
    const { space, x, row } = this
    subtractProduct(space, x, x.columns, beta, row.fill(0))
    for (let i = 0; i < row.length; i++) out[i] = offset ? offset[i] - row[i] : -row[i]
  }

  /** out = X′score − β/variances: the gradient of the penalised likelihood. */
  gradient(score: Float64Array, beta: Vector, variances: Vector, out: Vector): void {
    const { space, x, row } = this
    row.set(score)
    for (let j = 0; j < x.columns; j++)
      out[j] = dot(space, x.column(j), row) - beta[j] / variances[j]
  }

  /**
   * The factor of X′WX + diag(1/variances).
   * @param gaussian The rows of a Gaussian fit, whose `curvature` is a multiple of their weights.
   */
  factorise(
    curvature: Float64Array,
    gaussian: Weighted | undefined,
    variances: Vector,
    out: Vector,
  ) {
    const { space, gram, first, latest } = this
    if (!gaussian) this.sumGram(curvature)
    else if (!first) {
      this.sumGram(gaussian.weights ?? curvature.map(() => 1))
      this.whole.set(gram.values)
      this.first = gaussian
    } else if (!latest || latest.weights !== gaussian.weights) this.holdOut(first, gaussian)
    this.latest = gaussian
    factorRidge(space, gram, sum(curvature) / gram.values[0] || 0, variances, out)
  }

  private sumGram(weights: Float64Array): void {
    const { space, x, gram } = this
    gram.values.fill(0)
    this.addSquares(1, weights, (start, j, roots, out) =>
      multiply(space, sliceOf(x.column(j), start, start + out.length), roots, out),
    )
  }

  /** A fold's Gram matrix is the whole one, less that of the few rows that have lost their weight. */
  private holdOut(whole: Weighted, fold: Weighted): void {
    const { x, gram } = this
    const lossAt = (row: number) => (whole.weights?.[row] ?? 1) - (fold.weights?.[row] ?? 1)
    const rows = range(x.rows).filter(lossAt)
    gram.values.set(this.whole)
    this.addSquares(-1, Float64Array.from(rows, lossAt), (start, j, roots, out) => {
      const values = x.column(j)
      for (let i = 0; i < out.length; i++) out[i] = roots[i] * values[rows[start + i]]
    })
  }

  /** Adds a multiple of Z′Z to the Gram matrix. `write` gives a panel of Z's column j, from its weights' roots. */
  private addSquares(
    sign: number,
    weights: Float64Array,
    write: (start: number, j: number, roots: Vector, out: Vector) => void,
  ): void {
    const { space, x, gram } = this
    for (let start = 0; start < weights.length; start += PANEL) {
      space.scoped(() => {
        const roots = space.copy(weights.subarray(start, start + PANEL))
        for (let i = 0; i < roots.length; i++) roots[i] = Math.sqrt(Math.max(roots[i], 0))
        const [z, part] = [roots.length, x.columns].map((rows) => space.matrix(rows, x.columns))
        for (let j = 0; j < x.columns; j++) write(start, j, roots, z.column(j))
        symmetricProduct(space, z, z, part)
        axpy(space, sign, part.values, gram.values)
      })
    }
  }
}
