import { axpy, type Matrix, paddedLength, type Workspace } from '@vs/kernels'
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
  private readonly inverseRoots: Float64Array
  private readonly offset: Float64Array

  static capacity(rows: number, width: number): number {
    return 3 * paddedLength(rows) * width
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
    this.inverseRoots = new Float64Array(rows)
    this.offset = likelihood.offset ?? new Float64Array(rows)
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
    for (let i = 0; i < rows; i++) this.inverseRoots[i] = 1 / set.rootWeights[i]
  }

  /** out = kept·out + share·Y, for the working responses Y at a point. */
  addResponses({ eta, score }: Iterate, share: number, out: Matrix, kept = 0): void {
    const { inverseRoots, offset } = this
    const { rootWeights } = this.solver.set
    const unit = 1 / this.likelihood.totalWeight
    for (let m = 0, at = 0; m < out.columns; m++) {
      const column = out.column(m)
      for (let i = 0; i < column.length; i++, at++) {
        const y = rootWeights[i] * (eta[at] - offset[i]) + unit * score[at] * inverseRoots[i]
        column[i] = kept === 0 ? share * y : kept * column[i] + share * y
      }
    }
  }

  /** Hands `responses` to the solver. */
  pose(): void {
    this.solver.set.setResponses(this.responses)
    this.solver.descent.retarget()
  }

  /** Writes η at the solver's coefficients, and updates `residuals`. */
  readFit(eta: Float64Array): void {
    const { residuals, inverseRoots, offset } = this
    const { set, descent } = this.solver
    residuals.values.fill(0)
    descent.residualLoss.subtractFit(set.coefficients, residuals)
    for (let m = 0, at = 0; m < residuals.columns; m++) {
      const [column, mean] = [residuals.column(m), set.responseMeans[m]]
      for (let i = 0; i < column.length; i++, at++)
        eta[at] = mean + offset[i] - column[i] * inverseRoots[i]
    }
    axpy(this.space, 1, set.responses.values, residuals.values)
  }

  /**
   * Writes `image` at a solution, and returns what the likelihood adds to the duality gap. The dual
   * point is the model's residual θ, and the Fenchel–Young gap is Σ (θ − score)² / (2·curvature),
   * to second order.
   */
  gapAt(point: Iterate): number {
    const { responses, image } = this
    const { weights } = this.solver.set
    const { curvature } = point
    const { totalWeight } = this.likelihood
    this.addResponses(point, 1, image)
    let gap = 0
    for (let m = 0, at = 0; m < image.columns; m++) {
      const [now, before] = [image.column(m), responses.column(m)]
      for (let i = 0; i < now.length; i++, at++) {
        const weight = weights[i] * totalWeight
        const change = now[i] - before[i]
        gap += (change * change * weight) / Math.max(curvature[at], FLATTEST * weight)
      }
    }
    return gap / 2
  }
}
