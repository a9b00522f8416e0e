import {
  axpy,
  type Matrix,
  paddedLength,
  Reweighting,
  sliceOf,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { Iterate, Likelihood } from './likelihood'
import type { Solver } from './solver'

/** No row's weight is below these shares of what its score and the mean row would suggest. */
const LEAST_BY_SCORE = 1e-4
const LEAST_BY_MEAN = 1e-12
/** In the gap, a row's curvature counts as no less than this share of its weight. */
const FLATTEST = 0.03

/**
 * The weighted least-squares problem that stands in for a likelihood. Its weights w are the
 * curvature at some earlier point: while they stay, so do the solver's Gram matrix and its factor.
 * Only the working responses Y = √w·η + score/√w follow the fit.
 */
export class QuadraticModel {
  /** The Y to solve for next. */
  readonly responses: Matrix
  /** Y at the last solution. It equals `responses` at the optimum. */
  readonly image: Matrix
  /** Y − ZB at the last solution. */
  readonly residuals: Matrix
  private readonly rows: Reweighting

  static capacity(rows: number, width: number): number {
    return paddedLength(rows) * (3 * width + 1)
  }

  constructor(
    private readonly space: Workspace,
    private readonly solver: Solver,
    private readonly likelihood: Likelihood,
  ) {
    const { rows, columns } = solver.set.responses
    this.responses = space.matrix(rows, columns)
    this.image = space.matrix(rows, columns)
    this.residuals = space.matrix(rows, columns)
    const offset = space.vector(rows)
    offset.set(likelihood.offset ?? [])
    this.rows = new Reweighting(space, solver.set.weights, solver.set.rootWeights, offset)
  }

  /** Takes the weights from a point. A row's classes share one, which is exact if they are alike. */
  reweight({ score, curvature }: Iterate, damping: number): void {
    const { set, descent } = this.solver
    const { weights } = set
    const rows = weights.length
    let [total, squares] = [0, 0]
    for (let at = 0; at < score.length; at++) {
      total += curvature[at]
      squares += score[at] * score[at]
    }
    const width = score.length / rows
    const scale = (damping * (width > 1 ? width / (width - 1) : 1)) / this.likelihood.totalWeight
    const byScore = (LEAST_BY_SCORE * total) / squares || 0
    weights.fill((scale * LEAST_BY_MEAN * (total || 1)) / score.length)
    for (let top = 0; top < score.length; top += rows) {
      for (let i = 0; i < rows; i++) {
        const wanted = scale * Math.max(curvature[top + i], byScore * score[top + i] ** 2)
        if (wanted > weights[i]) weights[i] = wanted
      }
    }
    set.reweight()
    descent.clear()
  }

  /** out += share·Y, for the working responses Y at a point. */
  addResponses({ eta, score }: Iterate, share: number, out: Matrix): void {
    const unit = 1 / this.likelihood.totalWeight
    for (let m = 0; m < out.columns; m++)
      this.rows.addWorkingResponse(
        this.part(eta, m),
        this.part(score, m),
        unit,
        share,
        out.column(m),
      )
  }

  /** Hands `responses` to the solver. */
  pose(): void {
    this.solver.set.setResponses(this.responses)
    this.solver.descent.retarget()
  }

  /** Writes η at the solver's coefficients, and updates `residuals`. */
  readFit(eta: Vector): void {
    const { residuals } = this
    const { set, descent } = this.solver
    residuals.values.fill(0)
    descent.residualLoss.subtractFit(set.coefficients, residuals)
    for (let m = 0; m < residuals.columns; m++)
      this.rows.unweight(residuals.column(m), set.responseMeans[m], this.part(eta, m))
    axpy(this.space, 1, set.responses.values, residuals.values)
  }

  /**
   * Writes `image` at a solution, and returns what the likelihood adds to the duality gap. The dual
   * point is the model's residual θ, and the Fenchel–Young gap is Σ (θ − score)² / (2·curvature),
   * to second order.
   */
  gapAt(point: Iterate): number {
    const { responses, image } = this
    const { totalWeight } = this.likelihood
    image.values.fill(0)
    this.addResponses(point, 1, image)
    let gap = 0
    for (let m = 0; m < image.columns; m++) {
      const curvature = this.part(point.curvature, m)
      gap += this.rows.mismatch(
        image.column(m),
        responses.column(m),
        curvature,
        FLATTEST * totalWeight,
      )
    }
    return (totalWeight * gap) / 2
  }

  /** One equation's part of a vector that is laid out as η is. */
  private part(values: Vector, m: number): Vector {
    const { rows } = this.image
    return sliceOf(values, m * rows, (m + 1) * rows)
  }
}
