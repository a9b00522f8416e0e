import {
  axpy,
  crossProduct,
  dot,
  type Matrix,
  paddedLength,
  subtractProduct,
  type Workspace,
} from '@vs/kernels'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/** Works from the residuals, for a set with many more slots than there are rows. */
export class ResidualLoss implements Loss {
  private readonly residuals: Matrix
  private readonly image: Matrix

  static capacity(rows: number, responses: number): number {
    return 2 * paddedLength(rows) * responses
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
  ) {
    this.residuals = space.matrix(set.responses.rows, set.responses.columns)
    this.image = space.matrix(set.responses.rows, set.responses.columns)
  }

  /** Y − ZB, worked out afresh. */
  updateResiduals(): Matrix {
    this.residuals.values.set(this.set.responses.values)
    return this.subtractFit(this.set.coefficients, this.residuals)
  }

  refresh(): void {
    this.writeScore(this.updateResiduals(), this.set.score)
  }

  value(): number {
    return dot(this.space, this.residuals.values, this.residuals.values) / 2
  }

  move(slot: number, response: number, change: number): void {
    axpy(this.space, -change, this.set.columns.column(slot), this.residuals.column(response))
  }

  inspect(block: number): void {
    const { space, set, residuals } = this
    for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
      for (let m = 0; m < residuals.columns; m++) {
        set.score.column(m)[slot] = dot(space, set.columns.column(slot), residuals.column(m))
      }
    }
  }

  settle(): void {
    this.refresh()
  }

  respond(direction: Matrix, out: Matrix): void {
    this.image.values.fill(0)
    this.writeScore(this.subtractFit(direction, this.image), out)
  }

  private subtractFit(coefficients: Matrix, from: Matrix): Matrix {
    const { space, set } = this
    for (let m = 0; m < from.columns; m++) {
      subtractProduct(space, set.columns, set.size, coefficients.column(m), from.column(m))
    }
    return from
  }

  private writeScore(residuals: Matrix, out: Matrix): void {
    crossProduct(this.space, this.set.columns.slice(0, this.set.size), residuals, out)
  }
}
