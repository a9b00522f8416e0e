import { blockProducts, dot, paddedLength, type Vector, type Workspace } from '@vs/kernels'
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

  static capacity(columns: number): number {
    return 2 * paddedLength(columns)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.scores = space.vector(set.factors.length)
    this.gains = space.vector(set.factors.length)
  }

  scoreLengths(): Vector {
    blockProducts(this.space, this.set, this.scores, this.set.score)
    return this.scores
  }

  /**
   * The gap over the objective: a bound on the share of the objective that is left to gain. If
   * `isLenient`, every score is taken to be as favourable as its rounding allows.
   */
  relativeGap(loss: number, lambda: number, isLenient: boolean): number {
    const { space, set, penalty, gains } = this
    const scores = this.scoreLengths()
    const { blocks, factors, norms, lengths } = set
    blockProducts(space, set, gains, set.score, set.coefficients)
    const noise = ROUNDING * (Math.sqrt(set.totalSquares) + dot(space, lengths, norms, blocks))
    const doubt = isLenient ? noise : 0
    const scale = this.feasibleScale(lambda, noise, doubt)
    const slack = penalty.steepest < Infinity ? doubt : 0
    let objective = loss
    let gap = (1 - scale) ** 2 * loss
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      if (level === 0) continue
      const price = level * penalty.value(lengths[block])
      const dual = level * penalty.conjugate((scale * scores[block]) / level)
      const excess = price + dual - scale * gains[block] - 2 * slack * norms[block] * lengths[block]
      objective += price
      if (excess > 0) gap += excess
    }
    // An exact fit leaves a loss of 0, which proves nothing until the scores agree.
    return objective > 0 ? gap / objective : 1 - scale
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
