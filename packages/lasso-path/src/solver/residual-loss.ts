import { axpy, dot, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/** Works from the residuals, for a set with many more slots than there are rows. */
export class ResidualLoss implements Loss {
  private readonly residuals: Matrix
  private readonly image: Matrix
  /** By response: the multiple of √w that moves have left out of the residuals. */
  private readonly owed: Float64Array

  static capacity(rows: number, responses: number): number {
    return 2 * paddedLength(rows) * responses
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
  ) {
    this.residuals = space.matrix(set.responses.rows, set.responses.columns)
    this.owed = new Float64Array(set.responses.columns)
    this.image = space.matrix(set.responses.rows, set.responses.columns)
  }

  /** Y − ZB, worked out afresh. */
  updateResiduals(): Matrix {
    this.owed.fill(0)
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
    this.owed[response] += this.set.columns.move(slot, change, this.residuals.column(response))
  }

  inspect(block: number): void {
    const { set, residuals, owed } = this
    for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
      for (let m = 0; m < residuals.columns; m++) {
        set.score.column(m)[slot] = set.columns.dot(slot, residuals.column(m), owed[m])
      }
    }
  }

  settle(): void {
    const { space, set, residuals, owed } = this
    for (const [m, share] of owed.entries())
      axpy(space, share, set.rootWeights, residuals.column(m))
    owed.fill(0)
    this.writeScore(residuals, set.score)
  }

  respond(direction: Matrix, out: Matrix, wanted?: Vector): void {
    this.image.values.fill(0)
    this.set.columns.correlate(this.set.size, this.subtractFit(direction, this.image), out, wanted)
  }

  /** from −= Z·coefficients */
  subtractFit(coefficients: Matrix, from: Matrix): Matrix {
    const { set } = this
    for (let m = 0; m < from.columns; m++) {
      set.columns.subtract(set.size, coefficients.column(m), from.column(m))
    }
    return from
  }

  private writeScore(residuals: Matrix, out: Matrix): void {
    this.set.columns.correlate(this.set.size, residuals, out)
  }
}
