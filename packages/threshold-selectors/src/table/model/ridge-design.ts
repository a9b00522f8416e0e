import { sum } from '@vs/core/numeric'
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

/** A column of ones and some others, with the linear algebra of a ridge on them. */
export class RidgeDesign {
  readonly x: Matrix
  private readonly gram: Matrix
  private readonly row: Vector
  /** Stands for the weights that `gram` was made with. */
  private key: unknown = {}

  constructor(
    readonly space: Workspace,
    rows: number,
    columns: readonly Float64Array[],
  ) {
    this.x = space.matrix(rows, columns.length + 1)
    this.gram = space.matrix(columns.length + 1, columns.length + 1)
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

  /** The factor of X′WX + diag(1/variances). Weights of the same `key` differ only by a multiple, and share one product. */
  factorise(weights: Float64Array, key: unknown, variances: Vector, out: Vector): void {
    const { space, x, gram } = this
    if (this.key !== key) {
      gram.values.fill(0)
      for (let start = 0; start < x.rows; start += PANEL)
        space.scoped(() => this.addToGram(start, weights.subarray(start, start + PANEL)))
      this.key = key
    }
    factorRidge(space, gram, sum(weights) / gram.values[0] || 0, variances, out)
  }

  /** Adds the products of the rows from `start` on, one for each weight. */
  private addToGram(start: number, weights: Float64Array): void {
    const { space, x, gram } = this
    const [end, roots] = [start + weights.length, space.copy(weights)]
    for (let i = 0; i < roots.length; i++) roots[i] = Math.sqrt(Math.max(roots[i], 0))
    const [weighted, part] = [end - start, x.columns].map((rows) => space.matrix(rows, x.columns))
    for (let j = 0; j < x.columns; j++)
      multiply(space, sliceOf(x.column(j), start, end), roots, weighted.column(j))
    symmetricProduct(space, weighted, weighted, part)
    axpy(space, 1, part.values, gram.values)
  }
}
