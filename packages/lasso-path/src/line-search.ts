import type { Loss } from './loss'
import type { Penalty } from './penalty'
import type { WorkingSet } from './working-set'

const MOST_TRIALS = 8
const BACKTRACK = 0.25
/** The penalty is known to about this share, so a smaller rise in the objective is no rise. */
const ROUNDING = 1e-15

/** A step is `blocked` if a block reached zero on the way, so that there may be further to go. */
export type Outcome = 'taken' | 'blocked' | 'refused'

/** Moves along a set's `proposal` as far as lowers the objective. A block stops at zero. */
export class LineSearch {
  private readonly origin: Float64Array
  private readonly originPull: Float64Array
  /** By block: the share of the step at which it reaches zero. */
  private readonly crossings: Float64Array

  constructor(
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.origin = new Float64Array(set.proposal.length)
    this.originPull = new Float64Array(set.proposal.length)
    this.crossings = new Float64Array(set.factors.length)
  }

  /** Tries the whole step, then the step to the first crossing, then shorter ones. */
  step(loss: Loss, lambda: number): Outcome {
    const { set, origin, originPull, crossings, penalty } = this
    const { values: coefficients, stride } = set.coefficients
    for (let offset = 0; offset < origin.length; offset += stride) {
      origin.set(coefficients.subarray(offset, offset + set.size), offset)
      originPull.set(set.pull.values.subarray(offset, offset + set.size), offset)
    }
    let first = Infinity
    for (let block = 0; block < set.blocks; block++) {
      const inward = -set.inner(block, origin, set.proposal)
      const hasKink = lambda * set.factors[block] * penalty.slope(0) > 0
      crossings[block] =
        hasKink && inward > 0 ? set.inner(block, origin, origin) / inward : Infinity
      first = Math.min(first, crossings[block])
    }
    const before = this.price(lambda)
    for (let trial = 0, share = 1; trial < MOST_TRIALS; trial++) {
      this.moveTo(share, loss)
      if (this.lossChange() + this.price(lambda) - before <= ROUNDING * before) {
        return share >= first ? 'blocked' : 'taken'
      }
      share = share > first ? first : share * BACKTRACK
    }
    this.moveTo(0, loss)
    return 'refused'
  }

  private moveTo(share: number, loss: Loss): void {
    const { set, origin, crossings } = this
    const { starts, proposal } = set
    const { values: coefficients, stride } = set.coefficients
    for (let offset = 0; offset < origin.length; offset += stride) {
      for (let block = 0; block < set.blocks; block++) {
        for (let at = offset + starts[block]; at < offset + starts[block + 1]; at++) {
          const moved = share > 0 ? origin[at] + share * proposal[at] : origin[at]
          coefficients[at] = share > 0 && share >= crossings[block] ? 0 : moved
        }
      }
    }
    loss.refresh()
  }

  /** Exact for a quadratic, and free of the cancellation in a difference of two losses. */
  private lossChange(): number {
    const { set, origin, originPull } = this
    const { values: coefficients, stride } = set.coefficients
    const pulls = set.pull.values
    let sum = 0
    for (let offset = 0; offset < origin.length; offset += stride) {
      for (let at = offset; at < offset + set.size; at++) {
        sum += (origin[at] - coefficients[at]) * (originPull[at] + pulls[at])
      }
    }
    return sum / 2
  }

  private price(lambda: number): number {
    const { set, penalty } = this
    let sum = 0
    for (let block = 0; block < set.blocks; block++) {
      sum += set.factors[block] * penalty.value(set.lengthOf(block))
    }
    return lambda * sum
  }
}
