import { sum } from '@vs/core/numeric'
import {
  dot,
  factorRidge,
  type Matrix,
  multiply,
  subtractProduct,
  symmetricProduct,
  type Vector,
  type Workspace,
} from '@vs/kernels'

/** A column of ones and some others, with the linear algebra of a ridge on them. */
export class RidgeDesign {
  readonly x: Matrix
  private readonly weighted: Matrix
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
    this.weighted = space.matrix(rows, columns.length + 1)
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
    const { space, x, weighted, gram } = this
    if (this.key !== key) {
      weighted.column(0).set(weights)
      for (let j = 1; j < x.columns; j++)
        multiply(space, x.column(j), weighted.column(0), weighted.column(j))
      symmetricProduct(space, x, weighted, gram)
      this.key = key
    }
    factorRidge(space, gram, sum(weights) / gram.values[0] || 0, variances, out)
  }
}
