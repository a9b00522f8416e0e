import { blockProducts, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

const MOST_TRIALS = 8
const BACKTRACK = 0.25
/** The penalty is known to about this share, so a smaller rise in the objective is no rise. */
const ROUNDING = 1e-15

/** A `partial` step was cut short, or took a block to zero, so that there is further to go. */
export type StepKind = 'whole' | 'partial' | 'refused'

/** Moves along a set's `proposal` as far as lowers the objective. A block stops at zero, and a coefficient at its bound. */
export class LineSearch {
  private readonly origin: Matrix
  private readonly originScore: Matrix
  private readonly change: Matrix
  /** By block: the share of the step at which it reaches zero. */
  private readonly crossings: Vector

  static capacity(columns: number, responses: number): number {
    return paddedLength(columns) * (3 * responses + 1)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    const { rows, columns } = set.coefficients
    this.origin = space.matrix(rows, columns)
    this.originScore = space.matrix(rows, columns)
    this.change = space.matrix(rows, columns)
    this.crossings = space.vector(rows)
  }

  /** Tries the whole step, then the step to the first crossing, then shorter ones. */
  step(loss: Loss, lambda: number): StepKind {
    const { set, origin, originScore, change } = this
    set.blend(origin, 0, 1, set.coefficients)
    set.blend(originScore, 0, 1, set.score)
    const first = Math.min(this.findCrossings(lambda), set.box?.firstContact() ?? Infinity)
    const before = set.price(this.penalty, lambda)
    for (let trial = 0, share = 1; trial < MOST_TRIALS; trial++) {
      set.blend(change, 0, share, set.proposal)
      if (share >= first) this.stopAtZero(share)
      set.box?.clipChange(origin, change)
      this.applyChange(loss)
      // Exact for a quadratic, and free of the cancellation in a difference of two losses.
      const gain = (set.inner(change, originScore) + set.inner(change, set.score)) / 2
      if (set.price(this.penalty, lambda) - before - gain <= ROUNDING * before) {
        return trial === 0 && first > 1 ? 'whole' : 'partial'
      }
      share = share > first ? first : share * BACKTRACK
    }
    set.blend(change, 0, 0, origin)
    this.applyChange(loss)
    return 'refused'
  }

  /** Returns the first. */
  private findCrossings(lambda: number): number {
    const { set, crossings } = this
    const { blocks, factors, lengths } = set
    if (lambda * this.penalty.slope(0, lambda) === 0) return Infinity
    blockProducts(this.space, set, crossings, set.coefficients, set.proposal)
    let first = Infinity
    for (let block = 0; block < blocks; block++) {
      const isInward = crossings[block] < 0 && factors[block] > 0
      const crossing = isInward ? (lengths[block] * lengths[block]) / -crossings[block] : Infinity
      crossings[block] = crossing
      if (crossing < first) first = crossing
    }
    return first
  }

  private stopAtZero(share: number): void {
    const { change, origin, crossings } = this
    const { blocks, starts } = this.set
    for (let block = 0; block < blocks; block++) {
      if (crossings[block] > share) continue
      for (let m = 0; m < change.columns; m++) {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          change.column(m)[slot] = -origin.column(m)[slot]
        }
      }
    }
  }

  private applyChange(loss: Loss): void {
    const { set } = this
    set.blend(set.coefficients, 0, 1, this.origin)
    set.blend(set.coefficients, 1, 1, this.change)
    set.box?.clipCoefficients()
    set.updateLengths()
    loss.refresh()
  }
}
