import type { Matrix, Workspace } from '@vs/kernels'
import type { LocalModel } from './local-model'
import { SupportFactor } from './support-factor'
import { Woodbury } from './woodbury'
import type { WorkingSet } from './working-set'

/** A factor is used until some shift has changed by this ratio: the step is then still good. */
const STALE_RATIO = 1.3
/** A solve loses too many digits on a pivot below this share of its diagonal entry. */
const WEAK_PIVOT = 1e-7
/** What an iteration spends on each coefficient besides that product, in multiplications. */
const OVERHEAD = 150

/**
 * Newton steps from a factor of A = Z′Z + diag(shifts), which serves all the responses and is
 * updated as blocks come and go. The bends, each of rank one, are part of A if there is one response.
 * Otherwise they join the responses together, and come in by Woodbury's identity.
 */
export class DirectNewton {
  private readonly factor: SupportFactor
  private readonly woodbury: Woodbury
  /** By block: the shift with which it was factored. */
  private readonly shifts: Float64Array

  static capacity(slots: number): number {
    return SupportFactor.capacity(slots) + Woodbury.capacity(slots)
  }

  constructor(
    space: Workspace,
    private readonly set: WorkingSet,
    private readonly model: LocalModel,
    private readonly gram: Matrix,
  ) {
    const slots = gram.columns
    this.factor = new SupportFactor(space, set, gram)
    this.woodbury = new Woodbury(space, set, this.factor, slots)
    this.shifts = new Float64Array(slots)
  }

  clear(): void {
    this.factor.clear()
  }

  /** Drops the blocks with a bend, whose curvature has moved with their coefficients. */
  expire(): void {
    const { factor, model, set } = this
    for (let block = 0; block < set.blocks; block++)
      if (factor.holds[block] && model.bends[block] > 0) factor.truncate(block)
  }

  /** How many of the factor's columns the earlier ones all but span. */
  weakPivots(): number {
    const { cholesky, slots, size } = this.factor
    const isWeak = (slot: number, i: number) =>
      cholesky.pivot(i) < WEAK_PIVOT * this.gram.column(slot)[slot]
    return slots.subarray(0, size).filter(isWeak).length
  }

  /** What the bends add to a step, counted in products with the Gram matrix. */
  cost(): number {
    const { blocks, size, starts, lengths, responses } = this.set
    if (size * responses.columns === blocks) return 0
    let support = 0
    let bent = 0
    for (let block = 0; block < blocks; block++) {
      const width = lengths[block] > 0 ? starts[block + 1] - starts[block] : 0
      support += width
      if (width * responses.columns > 1) bent += Math.min(width, responses.columns)
    }
    // A factor takes support³/6 multiplications, and about every second step needs a new one.
    if (responses.columns === 1) return bent && support ** 2 / 12 / (size + OVERHEAD)
    return (2 * bent * support) / (responses.columns * (size + OVERHEAD))
  }

  /** Turns the gradient in the set's `proposal` into the step. */
  solve(): void {
    const bent = this.updateFactor()
    this.factor.solve(this.set.proposal)
    if (bent.length > 0) this.woodbury.correct(bent)
  }

  /** Returns the blocks that have a bend. */
  private updateFactor(): number[] {
    const { factor, model, shifts } = this
    const { bends } = this.woodbury
    const { free, shifts: wanted } = model
    const { holds } = factor
    const { blocks, responses } = this.set
    const isSingle = responses.columns === 1
    // The newest blocks leave first, since they cost the least to take out.
    for (let block = blocks - 1; block >= 0; block--) {
      if (!holds[block]) continue
      const now = wanted[block]
      const then = shifts[block]
      if (!free[block]) factor.remove(block)
      else if (now > STALE_RATIO * then || then > STALE_RATIO * now) factor.truncate(block)
    }
    const bent: number[] = []
    for (let block = 0; block < blocks; block++) {
      if (!free[block]) continue
      if (!holds[block]) {
        shifts[block] = wanted[block]
        bends[block] = isSingle ? 0 : model.bends[block]
        factor.add(block, shifts[block], isSingle ? model.bends[block] : 0)
      }
      if (bends[block] > 0) bent.push(block)
    }
    return bent
  }
}
