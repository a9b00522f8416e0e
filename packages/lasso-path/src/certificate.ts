import { blockProducts, dot, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import type { Penalty } from './penalty'
import type { WorkingSet } from './working-set'

/** How well a pull is known, as a share of the terms that were summed to make it. */
const ROUNDING = 4e-15

/**
 * The duality gap on a working set. The dual point is the residual, scaled down until it is
 * feasible. Where the penalty is zero the pull would have to vanish exactly, so there it counts as
 * zero once it is within its rounding.
 */
export class Certificate {
  /** By block: the length of the pull, and its inner product with the coefficients. */
  private readonly pulls: Vector
  private readonly gains: Vector

  static capacity(columns: number): number {
    return 2 * paddedLength(columns)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.pulls = space.vector(set.factors.length)
    this.gains = space.vector(set.factors.length)
  }

  pullLengths(): Vector {
    blockProducts(this.space, this.set, this.pulls, this.set.pull)
    return this.pulls
  }

  /**
   * The gap over the objective: a bound on the share of the objective that is left to gain. If
   * `isLenient`, every pull is taken to be as favourable as its rounding allows.
   */
  relativeGap(loss: number, lambda: number, isLenient: boolean): number {
    const { space, set, penalty, gains } = this
    const pulls = this.pullLengths()
    const { blocks, factors, stretches, lengths } = set
    blockProducts(space, set, gains, set.pull, set.coefficients)
    const noise = ROUNDING * (Math.sqrt(set.totalSquares) + dot(space, lengths, stretches, blocks))
    const doubt = isLenient ? noise : 0
    const scale = this.feasibleScale(lambda, noise, doubt)
    const slack = penalty.steepest < Infinity ? doubt : 0
    let objective = loss
    let gap = (1 - scale) ** 2 * loss
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      if (level === 0) continue
      const price = level * penalty.value(lengths[block])
      const dual = level * penalty.conjugate((scale * pulls[block]) / level)
      const excess =
        price + dual - scale * gains[block] - 2 * slack * stretches[block] * lengths[block]
      objective += price
      if (excess > 0) gap += excess
    }
    // An exact fit leaves a loss of 0, which proves nothing until the pulls agree.
    return objective > 0 ? gap / objective : 1 - scale
  }

  private feasibleScale(lambda: number, noise: number, doubt: number): number {
    const { pulls } = this
    const { steepest } = this.penalty
    const { blocks, factors, stretches } = this.set
    let scale = 1
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      const limit = level > 0 ? level * steepest : 0
      const pull = pulls[block] - (level > 0 ? doubt : noise) * stretches[block]
      if (scale * pull > limit) scale = limit / pull
    }
    return scale
  }
}
