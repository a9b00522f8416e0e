import {
  blockProducts,
  dot,
  type Matrix,
  paddedLength,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import type { WorkingSet } from './working-set'

/** How well a score is known, as a share of the terms that were summed to make it. */
const ROUNDING = 4e-15

/**
 * The duality gap on a working set. The dual point is the residual, scaled down until it is
 * feasible. Where the penalty is zero the score would have to vanish exactly, so there it counts as
 * zero once it is within its rounding.
 */
export class Certificate {
  /** By block: the length of the score, and its inner product with the coefficients. */
  private readonly scores: Vector
  private readonly gains: Vector
  /** The set's score, less what any bounds hold back. */
  private readonly reduced: Matrix
  /** As of the last gap. */
  objective = 0

  static capacity(columns: number, responses: number): number {
    return (2 + responses) * paddedLength(columns)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.scores = space.vector(set.factors.length)
    this.gains = space.vector(set.factors.length)
    this.reduced = set.box ? space.matrix(set.score.rows, set.score.columns) : set.score
  }

  scoreLengths(lambda: number): Vector {
    this.set.box?.reduceScore(this.penalty, lambda, this.reduced)
    blockProducts(this.space, this.set, this.scores, this.reduced)
    return this.scores
  }

  /**
   * The gap over the objective: a bound on the share of the objective that is left to gain. If
   * `isLenient`, every score is taken to be as favourable as its rounding allows.
   */
  relativeGap(loss: number, lambda: number, isLenient: boolean): number {
    const { space, set, penalty, gains } = this
    const scores = this.scoreLengths(lambda)
    const { blocks, factors, norms, lengths } = set
    blockProducts(space, set, gains, this.reduced, set.coefficients)
    const noise = ROUNDING * (Math.sqrt(set.totalSquares) + dot(space, lengths, norms, blocks))
    if (!penalty.conjugate) return this.relativeViolation(loss, lambda, noise)
    const doubt = isLenient ? noise : 0
    const scale = this.feasibleScale(lambda, noise, doubt)
    const slack = penalty.steepest < Infinity ? doubt : 0
    let objective = loss
    let gap = (1 - scale) ** 2 * loss
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      if (level === 0) continue
      const price = level * penalty.value(lengths[block], level)
      const dual = level * penalty.conjugate((scale * scores[block]) / level, level)
      const excess = price + dual - scale * gains[block] - 2 * slack * norms[block] * lengths[block]
      objective += price
      if (excess > 0) gap += excess
    }
    this.objective = objective
    // An exact fit leaves a loss of 0, which proves nothing until the scores agree.
    return objective > 0 ? gap / objective : 1 - scale
  }

  /** A concave penalty has no dual: the largest breach of stationarity, over the size of Y. */
  private relativeViolation(loss: number, lambda: number, noise: number): number {
    const { set, penalty, scores, reduced } = this
    const { blocks, starts, factors, norms, lengths, coefficients } = set
    let worst = 0
    for (let block = 0; block < blocks; block++) {
      const [length, level] = [lengths[block], lambda * factors[block]]
      const slope = level * penalty.slope(length, level)
      let squares = 0
      for (let m = 0; length > 0 && m < reduced.columns; m++) {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++)
          squares +=
            (reduced.column(m)[slot] - (slope / length) * coefficients.column(m)[slot]) ** 2
      }
      const breach = length > 0 ? Math.sqrt(squares) : scores[block] - slope
      if (breach > noise * norms[block]) worst = Math.max(worst, breach / norms[block])
    }
    this.objective = loss + set.price(penalty, lambda)
    return worst && worst / Math.sqrt(set.totalSquares)
  }

  private feasibleScale(lambda: number, noise: number, doubt: number): number {
    const { scores } = this
    const { steepest } = this.penalty
    const { blocks, factors, norms } = this.set
    let scale = 1
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      const limit = level > 0 ? level * steepest : 0
      const score = scores[block] - (level > 0 ? doubt : noise) * norms[block]
      if (scale * score > limit) scale = limit / score
    }
    return scale
  }
}
